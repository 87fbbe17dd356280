import { defPortOf } from '../def-ports.js';
import { defMod } from './def-mod.js';
import { OUTPUT } from './launch.js';
import type { TargetInput, TargetOutput } from './target.js';

/** One ZIP. Raze reads the `-raze` DEF of every mod, but then no plain one. A DEF that `-adddef` names masks nothing. */
export async function writeRaze(input: TargetInput): Promise<TargetOutput> {
  const { game, defName } = input.project;
  const command = ['raze', '-file', OUTPUT.path, ...(defName ? ['-adddef', defName] : [])];
  return { ...(await defMod(input, defPortOf('raze'), `${game}-raze.def`)), command };
}
