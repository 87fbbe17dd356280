// The keys that edit the maphack. Those that turn and raise a sprite are Mapster32's.

import type { VoxelWord } from '../../../../ports/maphacks.js';
import { holdsControl, pressControlKey, shortcutKey } from '../../shell/keyboard.js';
import { TURN } from '../rules/clock.js';
import type { SpriteController } from '../sprite-controller.js';
import type { MaphackEditor } from './editor.js';

/** A sixteenth of a turn, and a pixel of a tile at a repeat of 64. Shift makes each sixteen times finer. */
export const STEPS = { angoff: TURN / 16, mdposxoff: 16, mdposyoff: 16, mdposzoff: 256 };

type Nudge = [word: keyof typeof STEPS & VoxelWord, sign: number];

const FIXED: Record<string, Nudge> = {
  Comma: ['angoff', -1],
  Period: ['angoff', 1],
  PageUp: ['mdposzoff', -1],
  PageDown: ['mdposzoff', 1],
};

/** The arrows, and the map's axes, clockwise from ahead and from east. */
const ARROWS = ['ArrowUp', 'ArrowRight', 'ArrowDown', 'ArrowLeft'];
const HEADINGS: Nudge[] = [
  ['mdposxoff', 1],
  ['mdposyoff', 1],
  ['mdposxoff', -1],
  ['mdposyoff', -1],
];

/** Does what a key stands for, and returns whether it is one of these. An arrow takes the axis nearest to its way on screen. */
export function pressMaphackKey(
  event: KeyboardEvent,
  editor: MaphackEditor,
  controller: SpriteController,
  gaze: number,
): boolean {
  const { code, shiftKey, repeat } = event;
  if (event.altKey || !editor.store.state.port) return false;
  if (holdsControl(event)) return pressControlKey(event, editor);
  const picks = shortcutKey(event) === 'm';
  if (picks) controller.pickAt(0, 0);
  if (picks || !editor.current) return picks;

  const arrow = ARROWS.indexOf(code);
  const nudge = arrow < 0 ? FIXED[code] : HEADINGS[(Math.round((4 * gaze) / TURN) + arrow) & 3];
  if (nudge) editor.nudge(nudge[0], (nudge[1] * STEPS[nudge[0]]) / (shiftKey ? 16 : 1), { continues: repeat });
  return nudge !== undefined;
}
