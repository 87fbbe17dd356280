// What a thing shows at a moment: a tile, a model, or the model's front view.

import type { Texture } from 'three';
import type { MapSprite } from '../../../../core/build-map.js';
import { add, type Box, type Vec3 } from '../../../../core/vec.js';
import type { Port, TileBox } from '../../../../ports/placement.js';
import type { VoxelUse } from '../../../shared/level-assets.js';
import { frameAt, nextFrameAt } from '../rules/clock.js';
import { quadOf, showsTo, turnedTo } from '../rules/sprites.js';
import { setDown, sweptBox, type Thing } from '../rules/things.js';
import { type Casting, move, poseOf, showsModel } from '../rules/voxels.js';
import type { Art } from './art.js';
import type { ShadeTables } from './shade-tables.js';
import type { CostumeFrame, Wardrobe } from './wardrobe.js';

interface Look {
  sprite: MapSprite;
  shades: ShadeTables;
  /** The tick at which it next looks different. */
  changesAt: number;
}

/** A thing as a flat picture. */
export interface FlatGuise extends Look {
  picture: TileBox;
  texture: Texture;
}

/** A thing as voxels. */
export interface VoxelGuise extends Look, Casting {
  mips: CostumeFrame['mips'];
}

/** A thing as it is drawn. */
export type Guise = FlatGuise | VoxelGuise;

/** What decides how things look. */
export interface Setting {
  /** A mesh level has none. */
  art?: Art;
  wardrobe: Wardrobe;
  voxels: Map<number, VoxelUse>;
  port: Port;
  showsVoxels: boolean;
  /** Whether the game centres new sprites, as Blood does. */
  centres: boolean;
}

/** What a thing shows to someone at `position`, in map units. */
export function guiseOf(thing: Thing, setting: Setting, position: Vec3, ticks: number): Guise | undefined {
  const guise = modelGuise(thing, setting, ticks) ?? tileGuise(thing.sprite, setting.art, position, ticks);
  return guise && 'picture' in guise && !showsTo(guise.sprite, position) ? undefined : guise;
}

function modelGuise(thing: Thing, setting: Setting, ticks: number): Guise | undefined {
  const { art, port } = setting;
  const { picnum } = thing.sprite;
  const number = art?.frameOf(picnum, ticks) ?? picnum;
  // A project's model brings its own animation, in place of the tile's.
  const first = setting.voxels.get(picnum);
  const use = thing.own ?? (first?.origin === 'draft' ? first : setting.voxels.get(number));
  const costume = use && setting.wardrobe.get(use.id);
  if (!use || !costume) return undefined;

  const { mips, flat } = costume.frames[frameAt(costume.animation, ticks)];
  const sprite = thing.own ? setDown(thing, mips[0], use.scale, setting.centres) : thing.sprite;
  const shades = art?.shades.suits(costume.palette) ? art.shades : costume.shades;
  const changesAt = nextFrameAt(use.origin === 'draft' || !art ? costume.animation : art.tile(picnum).animation, ticks);
  const stock =
    use.origin === 'draft' || art?.scenery.missing.includes(number) ? undefined : art?.scenery.tiles.get(number);
  const casting = { sprite, use, port, standsAs: costume.standsAs, tile: stock ?? (flat.isTile ? flat : undefined) };
  if (setting.showsVoxels && showsModel(casting))
    return { ...casting, mips, shades, changesAt: use.spin ? ticks : changesAt };
  if (stock) return undefined;
  // A front view is never drawn finer than the model.
  const scale = flat.isTile ? 1 : Math.max(use.scale, 1);
  const scaled = { ...sprite, xRepeat: sprite.xRepeat * scale, yRepeat: sprite.yRepeat * scale };
  return { sprite: scaled, picture: flat, texture: flat.texture, shades, changesAt };
}

function tileGuise(stored: MapSprite, art: Art | undefined, position: Vec3, ticks: number): FlatGuise | undefined {
  if (!art?.scenery.tiles.has(stored.picnum)) return undefined;
  const turned = turnedTo(stored, art.tile(stored.picnum), position);
  const sprite = art.scenery.tiles.has(turned.picnum) ? turned : stored;
  const shown = art.frameOf(sprite.picnum, ticks);
  const changesAt = nextFrameAt(art.tile(sprite.picnum).animation, ticks);
  return { sprite, picture: art.tile(shown), texture: art.texture(shown), shades: art.shades, changesAt };
}

/** The box in level space that a guise stays in, however it spins and from wherever it is seen, in its first mips. */
export function boxOf(guise: Guise, mipCount = Infinity): Box {
  if ('picture' in guise) {
    const { corner, across, down } = quadOf(guise.sprite, guise.picture, 0);
    return sweptBox(guise.sprite, [corner, add(corner, across), add(corner, down), add(corner, add(across, down))]);
  }
  const { mips } = guise;
  const corners = mips.slice(0, mipCount).flatMap(({ size }, mip) => {
    const { corner, steps } = poseOf(guise, mips, mip, 0);
    return Array.from({ length: 8 }, (_, bits) =>
      move(
        corner,
        steps,
        size.map((side, axis) => side * ((bits >> axis) & 1)),
      ),
    );
  });
  return sweptBox(guise.sprite, corners);
}
