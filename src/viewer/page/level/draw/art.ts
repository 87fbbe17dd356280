import type { Texture } from 'three';
import { EMPTY_TILE, type Tile } from '../../../../core/tile.js';
import type { MapAssets } from '../../../shared/level-assets.js';
import { indexTexture } from '../../draw/indexed-colour.js';
import { Uploads } from '../../draw/uploads.js';
import { frameAt } from '../rules/clock.js';
import { type Layout, layOut, skyPicture, wrapsWhole } from '../rules/pictures.js';
import { ShadeTables } from './shade-tables.js';

const ONE_PIXEL: Tile = { ...EMPTY_TILE, width: 1, height: 1, indices: new Uint8Array(1) };

/** A map's tiles and colours on the graphics card. */
export class Art {
  readonly shades: ShadeTables;
  readonly assets: MapAssets;
  private readonly textures = new Uploads();

  constructor(assets: MapAssets) {
    this.assets = assets;
    this.shades = new ShadeTables(assets.shading);
  }

  /** The tile of this number. */
  readonly tile = (number: number): Tile => this.assets.tiles.get(number) ?? ONE_PIXEL;

  /** The tile that an animation shows at a time. It stays on its first where a frame is missing. */
  frameOf(number: number, ticks: number): number {
    const frame = number + frameAt(this.tile(number).animation, ticks);
    return this.assets.tiles.has(frame) || this.assets.voxels.has(frame) ? frame : number;
  }

  /** A tile laid out for a wall or a floor, or else as it is. */
  texture(number: number, layout?: Layout): Texture {
    const tile = this.tile(number);
    if (!layout || wrapsWhole(tile)) return this.textures.of(`${number}`, () => indexTexture(tile));
    return this.textures.of(`${number} ${layout}`, () => indexTexture(layOut(tile, layout)));
  }

  /** One turn of the sky that starts with tile `first`, when that shows `frame`. */
  skyTexture(first: number, frame: number, xPanning: number): Texture {
    return this.textures.of(`${first} sky ${frame} ${xPanning}`, () => {
      const panels = (this.assets.skies.get(first) ?? [first]).map((panel) => this.tile(panel + frame - first));
      return indexTexture(skyPicture(panels, xPanning));
    });
  }

  /** Frees the graphics card's copies. */
  dispose(): void {
    this.textures.clear();
    this.shades.dispose();
  }
}
