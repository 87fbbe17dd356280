// What sets apart the ports that read a DEF. All of it comes from their source code.

import { plural } from '../core/text.js';
import type { Game } from './games.js';
import { VOXEL_SLOTS } from './target.js';

/** The targets whose mods are a DEF and its files. */
export type DefTarget = 'eduke32' | 'raze';

/** How a port treats the models that a DEF names. */
export interface DefPort {
  title: string;
  /** How many models it holds, the game's own included. */
  slots: number;
  /** Whether it gives out the slots between the game's own, and not only those above the highest. */
  fillsGaps?: true;
  /** Whether it never gives out slot 0. */
  skipsSlotZero?: true;
  /** Whether a block whose file is missing takes a slot all the same. */
  countsMissing?: true;
  /** The memory in which it keeps every model for good, beside the tiles in use. */
  cache?: { mebibytes: number; isFixed?: true };
  /** Whether it runs a DEF that `-mh` adds twice: before the game's usual DEF and after it. */
  repeatsModules?: true;
  /** Whether a model from SWVOXFIL.TXT is shown in place of a DEF's. */
  prefersList?: true;
  /** Whether a Blood tile's voxel view type still lifts a DEF's model, and adds its own turn to `rotate`. */
  heedsViewType?: true;
}

const EDUKE32: DefPort = { title: 'EDuke32', slots: VOXEL_SLOTS.eduke32, cache: { mebibytes: 96 } };
const FAMILY: Partial<Record<Game, DefPort>> = {
  blood: { ...EDUKE32, title: 'NBlood', fillsGaps: true, repeatsModules: true },
  sw: { ...EDUKE32, title: 'VoidSW', cache: { mebibytes: 32, isFixed: true }, prefersList: true },
};
const RAZE: DefPort = {
  title: 'Raze',
  slots: VOXEL_SLOTS.raze,
  skipsSlotZero: true,
  countsMissing: true,
  heedsViewType: true,
};

/** The port that plays `game` for `target`. Of EDuke32's family it is EDuke32 itself if the game is not known. */
export function defPortOf(target: DefTarget, game?: Game): DefPort {
  return target === 'raze' ? RAZE : ((game && FAMILY[game]) ?? EDUKE32);
}

/** How many models a DEF can add when the game's own have `ids`. */
export function freeSlots({ slots, fillsGaps, skipsSlotZero }: DefPort, ids: Iterable<number>): number {
  const used = new Set([...ids].filter((id) => id >= 0 && id < slots));
  return slots - (fillsGaps ? used.size : Math.max(skipsSlotZero ? 0 : -1, ...used) + 1);
}

/** Says in words what comes of running `blocks` voxel blocks twice when that takes more than the `free` slots. */
export function repeatInWords({ title }: DefPort, blocks: number, free: number): string {
  const cause = `${title} loads the ${plural(blocks, 'model')} twice into ${plural(free, 'free slot')}`;
  return `${cause}: they show, but its log fills with errors, and another mod gets only ${plural(free - blocks, 'slot')}`;
}
