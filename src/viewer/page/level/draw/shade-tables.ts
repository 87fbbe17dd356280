import type { Texture } from 'three';
import { type Palette, samePalette } from '../../../../core/palette.js';
import type { Shading } from '../../../shared/level-assets.js';
import { shadeTexture } from '../../draw/indexed-colour.js';
import type { Tone } from '../rules/shade.js';
import type { TileUniforms } from './materials.js';

/** A palette's shade tables on the graphics card, one below the other. */
export class ShadeTables {
  readonly texture: Texture;
  /** The rows of each table. */
  readonly rows: number;
  private readonly shading: Shading;
  private readonly pals: number[];

  constructor(shading: Shading) {
    const tables = [...shading.tables.values()];
    const shades = new Uint8Array(tables.length * tables[0].length);
    for (const [place, table] of tables.entries()) shades.set(table, place * table.length);
    this.texture = shadeTexture({ colours: shading.colours, shades });
    this.rows = tables[0].length / 256;
    this.shading = shading;
    this.pals = [...shading.tables.keys()];
  }

  /** The uniforms by which a tile's material reads these tables. */
  get uniforms(): Omit<TileUniforms, 'indices'> {
    return { shades: { value: this.texture }, shadeRows: { value: this.rows } };
  }

  /** Whether indices into `palette` mean the same colours here. */
  suits(palette: Palette): boolean {
    return samePalette(this.shading, palette);
  }

  /** The row at which a palette swap starts. One that the game lacks counts as none. */
  firstRowOf(pal: number): number {
    return this.rows * Math.max(0, this.pals.indexOf(pal));
  }

  /** A tone as the shaders take it: with the fade in level space, and the swap as a row. */
  attributeOf({ shade, fade, pal, opacity }: Tone): number[] {
    return [shade, 16 * fade, this.firstRowOf(pal), opacity];
  }

  /** Frees the graphics card's copy. */
  dispose(): void {
    this.texture.dispose();
  }
}
