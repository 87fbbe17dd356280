import { defPortOf } from '../../ports/def-ports.js';
import { defMod } from './def-mod.js';
import { OUTPUT } from './launch.js';
import type { TargetInput, TargetOutput } from './target.js';

/** One ZIP. Raze reads the `-raze` DEF of every mod, but then no plain one. A DEF that `-adddef` names masks nothing. */
export async function writeRaze(input: TargetInput): Promise<TargetOutput> {
  const { game, defName, adddef } = input.project;
  const added = adddef ? defName : undefined;
  const mod = await defMod(
    { ...input, project: { ...input.project, defName: added } },
    defPortOf('raze'),
    `${game}-raze.def`,
  );
  const masks = `Its ${game}-raze.def masks any mod with only a plain DEF. Set adddef = true to use ${defName} instead.`;
  return {
    ...mod,
    command: ['raze', '-file', OUTPUT.path, ...(added ? ['-adddef', added] : [])],
    instructions: defName && !added ? [masks] : [],
  };
}
