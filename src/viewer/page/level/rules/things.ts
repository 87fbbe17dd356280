// What stands in a level: a map's sprites, the models on the sample's pedestals, and what the user has dropped.

import { type BuildMap, type MapSprite, SPRITE_BITS } from '../../../../core/build-map.js';
import type { Box, Vec3 } from '../../../../core/vec.js';
import { MAP_FRAME, toLevelSpace } from '../../../../level/frame.js';
import type { SpriteHack } from '../../../../ports/maphacks.js';
import type { ModelBox } from '../../../../ports/placement.js';
import type { LevelAssets, MapAssets, VoxelUse } from '../../../shared/level-assets.js';
import type { ModelEntry } from '../../../shared/protocol.js';
import { tilesFrom } from '../../../shared/used-tiles.js';
import { fadeIn, opacityOf, type Tone } from './shade.js';
import { has } from './sprites.js';

/** A sprite in a level. Even in a mesh, its place is level space in a map's units. */
export interface Thing {
  sprite: MapSprite;
  tone: Tone;
  /** The model that it shows whatever its tile. */
  own?: VoxelUse;
  /** Whether a large model is drawn smaller, to leave it room. */
  isOnPedestal?: boolean;
  /** Its place among the models that the user has put down. */
  drop?: number;
  /** Its number in the map, and what the map's hack does to its model. */
  number?: number;
  hack?: SpriteHack;
}

/** The things of a level, and the model of each tile. */
export interface LevelSprites {
  things: Thing[];
  voxels: Map<number, VoxelUse>;
}

/** The repeats that a map editor gives to a new sprite. */
const USUAL_REPEAT = 64;

/** The repeats of a model on a pedestal. They are equal, as on most sprites, so it has the proportions of the game. */
const PEDESTAL_REPEAT = 40;

const PEDESTAL_TILE = 1;

/** The width and height in tile pixels for which a pedestal has room. */
const PEDESTAL_ROOM = [80, 96];

/** The repeats of a model that is put down. Where no game sets the scale, it has the size that it has on a pedestal. */
export function firstRepeatIn(assets: LevelAssets): number {
  return assets.kind === 'mesh' || assets.isSample ? PEDESTAL_REPEAT : USUAL_REPEAT;
}

/** A model of the list as it is drawn where no mod has put it. */
export function draftOf({ id, uses: [use] }: ModelEntry): VoxelUse {
  return { id, scale: use?.scale ?? 1, spin: use?.spin ?? false, origin: 'draft' };
}

/** A sprite as a thing, in the light of its sector. */
export function thingOf(sprite: MapSprite, map?: BuildMap): Thing {
  const opacity = opacityOf(has(sprite, 'translucent'), has(sprite, 'otherTranslucency'), map);
  return {
    sprite,
    tone: { shade: sprite.shade, pal: sprite.pal, fade: map ? fadeIn(map, sprite.sector) : 0, opacity },
  };
}

/** What stands in a level. The sample's pedestals take the models in turn, starting with the selected one. */
export function levelSpritesOf(
  assets: LevelAssets,
  models: ModelEntry[],
  selected?: string,
  hacks?: Map<number, SpriteHack>,
): LevelSprites {
  if (assets.kind === 'mesh') return { things: [], voxels: new Map() };
  const things = assets.map.sprites
    .map((sprite, number): Thing => ({ ...thingOf(sprite, assets.map), number, hack: hacks?.get(number) }))
    .filter(({ sprite }) => !has(sprite, 'invisible') && sprite.xRepeat > 0 && sprite.yRepeat > 0);
  if (!assets.isSample) return { things, voxels: withProjects(assets, models) };

  let next = Math.max(
    0,
    models.findIndex(({ id }) => id === selected),
  );
  const withModel = (thing: Thing): Thing =>
    thing.sprite.picnum === PEDESTAL_TILE && models.length > 0
      ? { ...thing, own: draftOf(models[next++ % models.length]), isOnPedestal: true }
      : thing;
  return { things: things.map(withModel), voxels: new Map() };
}

/** The list knows of the tiles that projects give to their models, which no script has yet. */
function withProjects({ voxels: bound, samples }: MapAssets, models: ModelEntry[]): Map<number, VoxelUse> {
  const voxels = new Map(bound);
  for (const { id, uses } of models.filter(({ id }) => !samples.includes(id))) {
    for (const { tile, scale, spin } of uses) {
      if (tile === undefined) continue;
      const known = bound.get(tile);
      voxels.set(tile, known?.id === id ? known : { id, scale, spin, origin: 'draft' });
    }
  }
  return voxels;
}

/** Every model that a thing shows at some time. */
export function modelsOf({ sprite, own }: Thing, { voxels }: LevelSprites, assets: LevelAssets): VoxelUse[] {
  if (own || assets.kind === 'mesh') return own ? [own] : [];
  return tilesFrom(sprite.picnum, assets.tiles.get(sprite.picnum)).flatMap((tile) => voxels.get(tile) ?? []);
}

/** The sprite on which a thing's model stands, once the maphack has turned and shifted it. Its tile stays put. */
export function hackedSprite({ sprite, hack }: Thing): MapSprite {
  if (!hack) return sprite;
  const { angoff = 0, mdposxoff = 0, mdposyoff = 0, mdposzoff = 0 } = hack;
  const { angle, x, y, z } = sprite;
  return { ...sprite, angle: angle + angoff, x: x + mdposxoff, y: y + mdposyoff, z: z + mdposzoff };
}

/** The sprite of a thing with its own model, set down as an editor would: if centred, half its tile above the floor. */
export function setDown(
  { sprite, isOnPedestal }: Thing,
  { size }: ModelBox,
  scale: number,
  isCentred: boolean,
): MapSprite {
  const [width, height] = PEDESTAL_ROOM;
  const fitting =
    PEDESTAL_REPEAT * Math.min(1, width / (scale * Math.max(size[0], size[1])), height / (scale * size[2]));
  const sized = isOnPedestal ? { ...sprite, xRepeat: fitting, yRepeat: fitting } : sprite;
  if (!isCentred) return sized;
  return { ...sized, z: sized.z - 2 * sized.yRepeat * scale * size[2], cstat: sized.cstat | SPRITE_BITS.centred };
}

/** The box in level space that holds `points` however they are turned about the sprite. */
export function sweptBox({ x, y }: MapSprite, points: Vec3[]): Box {
  const radius = Math.max(...points.map((point) => Math.hypot(point[0] - x, point[1] - y)));
  const heights = points.map((point) => point[2]);
  return {
    min: toLevelSpace(MAP_FRAME, [x - radius, y - radius, Math.max(...heights)]),
    max: toLevelSpace(MAP_FRAME, [x + radius, y + radius, Math.min(...heights)]),
  };
}
