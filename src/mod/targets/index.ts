import type { Target } from '../../ports/target.js';
import { writeDos } from './dos.js';
import { writeEduke32 } from './eduke32.js';
import { writeGzdoom } from './gzdoom.js';
import { writeRaze } from './raze.js';
import type { TargetInput, TargetOutput } from './target.js';

/** How each target's mod is made. */
export const TARGET_WRITERS: Readonly<Record<Target, (input: TargetInput) => TargetOutput | Promise<TargetOutput>>> = {
  eduke32: writeEduke32,
  raze: writeRaze,
  dos: writeDos,
  gzdoom: writeGzdoom,
};
