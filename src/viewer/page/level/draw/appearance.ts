// What a thing shows at a moment: a tile, a model, or the model's front view.

import type { Texture } from 'three';
import type { MapSprite } from '../../../../core/build-map.js';
import { add, type Box, type Vec3 } from '../../../../core/vec.js';
import type { Port } from '../../../../ports/index.js';
import type { TileBox } from '../../../../ports/placement.js';
import type { VoxelUse } from '../../../shared/level-assets.js';
import { frameAt, nextFrameAt } from '../rules/clock.js';
import { quadOf, showsTo, turnedTo } from '../rules/sprites.js';
import { hackedSprite, setDown, sweptBox, type Thing } from '../rules/things.js';
import { type ModelOnSprite, move, poseOf, showsModel } from '../rules/voxels.js';
import type { Art } from './art.js';
import type { GpuFrame, ModelCache } from './model-cache.js';
import type { ShadeTables } from './shade-tables.js';

interface Look {
  sprite: MapSprite;
  shades: ShadeTables;
  /** The tick at which it next looks different. */
  changesAt: number;
}

/** A thing as a flat picture. */
export interface FlatAppearance extends Look {
  picture: TileBox;
  texture: Texture;
}

/** A thing as voxels. */
export interface VoxelAppearance extends Look, ModelOnSprite {
  mips: GpuFrame['mips'];
}

/** A thing as it is drawn. */
export type Appearance = FlatAppearance | VoxelAppearance;

/** What decides how things look. */
export interface DrawContext {
  /** A mesh level has none. */
  art?: Art;
  modelCache: ModelCache;
  voxels: Map<number, VoxelUse>;
  port: Port;
  showsVoxels: boolean;
  /** Whether the game centres new sprites, as Blood does. */
  centres: boolean;
}

/** What a thing shows to someone at `position`, in map units. */
export function appearanceOf(
  thing: Thing,
  context: DrawContext,
  position: Vec3,
  ticks: number,
): Appearance | undefined {
  const appearance =
    modelAppearance(thing, context, ticks) ?? tileAppearance(thing.sprite, context.art, position, ticks);
  return appearance && 'picture' in appearance && !showsTo(appearance.sprite, position) ? undefined : appearance;
}

function modelAppearance(thing: Thing, context: DrawContext, ticks: number): Appearance | undefined {
  const { art, port } = context;
  const { picnum } = thing.sprite;
  const number = art?.frameOf(picnum, ticks) ?? picnum;
  // A project's model brings its own animation, in place of the tile's.
  const first = context.voxels.get(picnum);
  const use = thing.own ?? (first?.origin === 'draft' ? first : context.voxels.get(number));
  const gpuModel = use && context.modelCache.get(use.id);
  if (!use || !gpuModel) return undefined;

  const { mips, flat } = gpuModel.frames[frameAt(gpuModel.animation, ticks)];
  const sprite = thing.own ? setDown(thing, mips[0], use.scale, context.centres) : thing.sprite;
  const shades = art?.shades.suits(gpuModel.palette) ? art.shades : gpuModel.shades;
  const changesAt = nextFrameAt(
    use.origin === 'draft' || !art ? gpuModel.animation : art.tile(picnum).animation,
    ticks,
  );
  const stock =
    use.origin === 'draft' || art?.assets.missing.includes(number) ? undefined : art?.assets.tiles.get(number);
  const modelOnSprite = {
    sprite,
    use,
    port,
    standsAs: gpuModel.standsAs,
    tile: stock ?? (flat.isTile ? flat : undefined),
  };
  if (context.showsVoxels && !thing.hack?.notmd && showsModel(modelOnSprite)) {
    const hacked = hackedSprite({ ...thing, sprite });
    return { ...modelOnSprite, sprite: hacked, mips, shades, changesAt: use.spin ? ticks : changesAt };
  }
  if (stock) return undefined;
  // A front view is never drawn finer than the model.
  const scale = flat.isTile ? 1 : Math.max(use.scale, 1);
  const scaled = { ...sprite, xRepeat: sprite.xRepeat * scale, yRepeat: sprite.yRepeat * scale };
  return { sprite: scaled, picture: flat, texture: flat.texture, shades, changesAt };
}

function tileAppearance(
  stored: MapSprite,
  art: Art | undefined,
  position: Vec3,
  ticks: number,
): FlatAppearance | undefined {
  if (!art?.assets.tiles.has(stored.picnum)) return undefined;
  const turned = turnedTo(stored, art.tile(stored.picnum), position);
  const sprite = art.assets.tiles.has(turned.picnum) ? turned : stored;
  const shown = art.frameOf(sprite.picnum, ticks);
  const changesAt = nextFrameAt(art.tile(sprite.picnum).animation, ticks);
  return { sprite, picture: art.tile(shown), texture: art.texture(shown), shades: art.shades, changesAt };
}

/** The box in level space that an appearance stays in, however it spins and from wherever it is seen, in its first mips. */
export function boxOf(appearance: Appearance, mipCount = Infinity): Box {
  if ('picture' in appearance) {
    const { corner, across, down } = quadOf(appearance.sprite, appearance.picture, 0);
    return sweptBox(appearance.sprite, [
      corner,
      add(corner, across),
      add(corner, down),
      add(corner, add(across, down)),
    ]);
  }
  const { mips } = appearance;
  const corners = mips.slice(0, mipCount).flatMap(({ size }, mip) => {
    const { corner, steps } = poseOf(appearance, mips, mip, 0);
    return Array.from({ length: 8 }, (_, bits) =>
      move(
        corner,
        steps,
        size.map((side, axis) => side * ((bits >> axis) & 1)),
      ),
    );
  });
  return sweptBox(appearance.sprite, corners);
}
