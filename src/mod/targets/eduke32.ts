// EDuke32, NBlood and VoidSW.

import { defMod } from './def-mod.js';
import { noteEach, OUTPUT_MARK, offsetNotes, type TargetInput, type TargetOutput } from './target.js';

/** VoidSW wants no blank between a flag and its value, and has no autoload folder. */
const PORT_OF_GAME: Readonly<Record<string, { title: string; gap: string; hasAutoload: boolean }>> = {
  blood: { title: 'NBlood', gap: ' ', hasAutoload: true },
  duke3d: { title: 'EDuke32', gap: ' ', hasAutoload: true },
  sw: { title: 'VoidSW', gap: '', hasAutoload: false },
};

/** One ZIP, with the DEF that the game's port loads. */
export async function writeEduke32(input: TargetInput): Promise<TargetOutput> {
  const { project, models } = input;
  const { title, gap, hasAutoload } = PORT_OF_GAME[project.game];
  // All three read `rotate`, but only NBlood acts on it.
  const canSpin = project.game === 'blood';
  const zip = await defMod(input, { defName: project.defName ?? `${project.game}.def`, canSpin, title });
  const spinNotes = noteEach(models, 'spin', ({ spin }) => spin && !canSpin, `${title} cannot spin a model; Raze can`);

  const module = project.defName ? ` -mh${gap}${project.defName}` : '';
  const instructions = [`Run: ${title.toLowerCase()} -g${gap}${OUTPUT_MARK}${module}`];
  if (hasAutoload && !module)
    instructions.push(`Or copy the ZIP into ${title}'s autoload folder, and turn autoload on.`);
  return { files: [zip], notes: [...spinNotes, ...offsetNotes(models)], instructions };
}
