import { type Fault, fault } from '../../core/finding.js';
import { narrowColours, type Palette, TRANSPARENT_INDEX } from '../../core/palette.js';
import { plural } from '../../core/text.js';
import type { KvxFile } from '../../formats/voxel/kvx.js';
import { paletteOfKvx } from '../../formats/voxel/kvx-model.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';
import { REWRITE } from './kvx-mips.js';

/** A model's palette at 6 bits without index 255, and for each index the voxels that have it. */
export interface Colours {
  palette: Uint8Array;
  used: Uint32Array;
}

interface Use {
  target: Target;
  overridesPalette?: boolean;
}

const REMAP = 'Match it to the game with "voxtool palette FILE --palette PALETTE".';
const EMBED = 'Give it the palette of its game with "voxtool palette FILE --keep-indices --palette PALETTE".';

/** Tools narrow an 8-bit palette by shifting or by rounding, which leaves them this far apart. */
const ROUNDING = 1;

/** A model's colours, unless its palette is missing or black. */
export function coloursOf(kvx: KvxFile, used: Uint32Array): Colours | undefined {
  const palette = sixBit(paletteOfKvx(kvx));
  return palette.some(Boolean) ? { palette, used } : undefined;
}

/** The faults in how the palette is stored. DOS Build never looks at it. */
export function checkStoredPalette({ palette }: KvxFile, use: Use): Fault | undefined {
  const severity = PORT_FACTS[use.target].faults.badPalette;
  if (palette.length === 0) {
    return fault(severity, 'no-palette', 'it has no palette, so the ports refuse it or draw wrong colours', EMBED);
  }
  if (palette.some((value) => value > 63)) {
    return fault(severity, 'palette-8-bit', 'its palette has 8-bit values, which the ports read as 6-bit', REWRITE);
  }
  if (palette.some(Boolean)) return undefined;
  const message = 'its palette is all black, and so is the model in Raze and GZDoom';
  return fault(drawsIndices(use) ? 'warning' : 'error', 'no-palette', message, EMBED);
}

/** How a model's palette differs from the game's, if it does. */
export function compareWithGame(colours: Colours, game: Palette, use: Use): Fault | undefined {
  const { differing, used, isRounding } = differences(colours, sixBit(game));
  if (differing === 0) return undefined;
  const start = `its palette differs from the game's in ${plural(differing, 'colour')}`;
  if (isRounding) return fault('oddity', 'palette-differs', `${start}, by rounding alone`, EMBED);
  if (used === 0) return fault('warning', 'palette-differs', `${start}, none of which it uses`, EMBED);
  if (drawsIndices(use)) return fault('error', 'palette-differs', `${start}, so it is drawn in wrong colours`, REMAP);
  return fault('warning', 'palette-differs', `${start}, so the port may change its colours`, REMAP);
}

/** How a model's palette differs from the one that most of a pack has, if it does by more than rounding. */
export function compareWithPack(colours: Colours, common: Uint8Array, example: string): Fault | undefined {
  const { differing, isRounding } = differences(colours, common);
  if (isRounding) return undefined;
  const message = `its palette differs in ${plural(differing, 'colour')} from that of most of the pack`;
  return fault('warning', 'palette-differs', message, `Match it with "voxtool palette FILE --palette ${example}".`);
}

/** Whether the port takes the indices for the game's own, and ignores the model's palette. */
function drawsIndices({ target, overridesPalette = false }: Use): boolean {
  return !PORT_FACTS[target].usesModelPalette || overridesPalette;
}

function sixBit({ colours }: Palette): Uint8Array {
  return narrowColours(colours.subarray(0, 3 * TRANSPARENT_INDEX));
}

function differences(colours: Colours, other: Uint8Array): { differing: number; used: number; isRounding: boolean } {
  const found = { differing: 0, used: 0, isRounding: true };
  for (let index = 0; index < TRANSPARENT_INDEX; index++) {
    let gap = 0;
    for (let at = 3 * index; at < 3 * index + 3; at++) gap = Math.max(gap, Math.abs(colours.palette[at] - other[at]));
    if (gap > 0) found.differing++;
    if (gap > ROUNDING) found.isRounding = false;
    if (gap > ROUNDING && colours.used[index] > 0) found.used++;
  }
  return found;
}
