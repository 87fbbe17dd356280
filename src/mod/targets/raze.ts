import { defMod } from './def-mod.js';
import { checkRoom, OUTPUT_MARK, offsetNotes, piecesOf, type TargetInput, type TargetOutput } from './target.js';

const VOXEL_SLOTS = 2048;

/** One ZIP. Raze reads the `-raze` DEF of every mod that it loads, and spins models in all games. */
export async function writeRaze(input: TargetInput): Promise<TargetOutput> {
  const { project, models } = input;
  checkRoom(piecesOf(models), VOXEL_SLOTS, 'Raze');
  const zip = await defMod(input, { defName: `${project.game}-raze.def`, canSpin: true });
  return { files: [zip], notes: offsetNotes(models), instructions: [`Run: raze -file ${OUTPUT_MARK}`] };
}
