import type { Texture } from 'three';
import { EMPTY_TILE, type Tile } from '../../../../core/tile.js';
import type { MapScenery } from '../../../shared/level-assets.js';
import { indexTexture } from '../../draw/indexed-colour.js';
import { frameAt } from '../rules/clock.js';
import { type Layout, layOut, skyPicture, wrapsWhole } from '../rules/pictures.js';
import { Cache } from './cache.js';
import { ShadeTables } from './shade-tables.js';

const ONE_PIXEL: Tile = { ...EMPTY_TILE, width: 1, height: 1, indices: new Uint8Array(1) };

/** A map's tiles and colours on the graphics card. */
export class Art {
  readonly shades: ShadeTables;
  readonly scenery: MapScenery;
  private readonly textures = new Cache<Texture>();

  constructor(scenery: MapScenery) {
    this.scenery = scenery;
    this.shades = new ShadeTables(scenery.shading);
  }

  /** The tile of this number. */
  readonly tile = (number: number): Tile => this.scenery.tiles.get(number) ?? ONE_PIXEL;

  /** The tile that an animation shows at a time. It stays on its first where a frame is missing. */
  frameOf(number: number, ticks: number): number {
    const frame = number + frameAt(this.tile(number).animation, ticks);
    return this.scenery.tiles.has(frame) || this.scenery.voxels.has(frame) ? frame : number;
  }

  /** A tile laid out for a wall or a floor, or else as it is. */
  texture(number: number, layout?: Layout): Texture {
    const tile = this.tile(number);
    if (!layout || wrapsWhole(tile)) return this.textures.get(`${number}`, () => indexTexture(tile));
    return this.textures.get(`${number} ${layout}`, () => indexTexture(layOut(tile, layout)));
  }

  /** One turn of the sky that starts with tile `first`, when that shows `frame`. */
  skyTexture(first: number, frame: number, xPanning: number): Texture {
    return this.textures.get(`${first} sky ${frame} ${xPanning}`, () => {
      const panels = (this.scenery.skies.get(first) ?? [first]).map((panel) => this.tile(panel + frame - first));
      return indexTexture(skyPicture(panels, xPanning));
    });
  }

  /** Frees the graphics card's copies. */
  dispose(): void {
    this.textures.dispose();
    this.shades.dispose();
  }
}
