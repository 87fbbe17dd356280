// A voxel file's mips, in the colours that it is to be shown in.

import { builtinPalette } from '../../../assets/builtin-palette.js';
import { checkWritable, isBlank, readModel, withOpaqueIndices } from '../../../assets/model-files.js';
import { unlessBadInput } from '../../../core/errors.js';
import { KVX_MIPS } from '../../../core/limits.js';
import { option } from '../../../core/option-names.js';
import { type Palette, samePalette } from '../../../core/palette.js';
import type { IndexedModel, VoxelModel } from '../../../core/voxel-model.js';
import { readKvx } from '../../../formats/voxel/kvx.js';
import { modelFromKvx } from '../../../formats/voxel/kvx-model.js';
import { remapModel } from '../../../operations/remap.js';
import { colourError } from '../../../voxel/colour-error.js';
import { makeMips } from '../../../voxel/mips.js';

/** Which colours a file gets. With none of these it keeps its own. */
export interface Colouring {
  /** A palette to match it to. */
  other?: Palette;
  /** The game's palette. */
  game?: Palette;
  /** Whether the port heeds a KVX's own palette. If not, its indices go straight into the game's. */
  heedsOwn: boolean;
  fullbrights?: boolean;
}

/** A file's largest mip, coloured. */
export interface Coloured {
  top: IndexedModel;
  /** All mips, from that one down: as the file has them, or else as a KVX of it would. */
  mips(): IndexedModel[];
  /** How far matching moved its colours on average. */
  colourError?: number;
  notes: string[];
}

const NO_PALETTE_NOTE = `it has no palette, so these are voxtool's own colours; ${option('gameDir')} or ${option('palette')} gives it the game's`;
const OTHER_PALETTE_NOTE = "this port ignores the file's own palette; Raze heeds it, and Compare shows a proper match";

/** Opens a KVX, KV6 or VOX file. */
export function colouredModel(bytes: Uint8Array, path: string, colouring: Colouring): Coloured {
  const { format, model, notes } = readModel(bytes, path);
  checkWritable({ ...model, indexed: undefined }, { format: 'kv6' });
  const { other, game, heedsOwn } = colouring;
  const own = model.indexed && !isBlank(model.indexed.palette) ? model.indexed.palette : undefined;
  const match = other ?? (format === 'kvx' ? undefined : game);
  const withMadeMips = (top: IndexedModel): Coloured => ({ top, mips: () => [top, ...makeMips(top).slice(1)], notes });

  if (!model.indexed || (match && own && !samePalette(own, match))) {
    const top = match ? remapModel(model, match, colouring) : withOpaqueIndices(model);
    return { ...withMadeMips(top), colourError: colourError(model, top.indexed).mean };
  }

  const isUnlikeGame = own && game && !samePalette(own, game);
  const palette = match ?? (isUnlikeGame && heedsOwn ? own : game) ?? own ?? builtinPalette();
  if (!own && !match && !game) notes.push(NO_PALETTE_NOTE);
  if (isUnlikeGame && !match && !heedsOwn) notes.push(OTHER_PALETTE_NOTE);
  const inPalette = (mip: VoxelModel, { indices }: IndexedModel['indexed']): IndexedModel => ({
    ...mip,
    indexed: { palette, indices },
  });
  const top = inPalette(model, model.indexed);
  if (format !== 'kvx') return withMadeMips(top);
  return { top, mips: () => [top, ...lowerMips(bytes).map((mip) => inPalette(mip, mip.indexed))], notes };
}

/** The mips after the first, as far as they can be read. `check` tells of any that cannot. */
function lowerMips(bytes: Uint8Array): IndexedModel[] {
  const kvx = readKvx(bytes);
  const mips: IndexedModel[] = [];
  unlessBadInput(() => {
    for (let level = 1; level < Math.min(kvx.mips.length, KVX_MIPS); level++) mips.push(modelFromKvx(kvx, level));
  });
  return mips;
}
