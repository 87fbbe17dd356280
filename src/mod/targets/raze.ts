import { defMod } from './def-mod.js';
import { OUTPUT } from './launch.js';
import { offsetNotes, type TargetInput, type TargetOutput } from './target.js';

/** One ZIP. Raze reads the `-raze` DEF of every mod that it loads, and spins models in all games. */
export async function writeRaze(input: TargetInput): Promise<TargetOutput> {
  const { project, models } = input;
  const zip = await defMod(input, { defName: `${project.game}-raze.def`, canSpin: true, title: 'Raze' });
  return { files: [zip], notes: offsetNotes(models), command: ['raze', '-file', OUTPUT.path] };
}
