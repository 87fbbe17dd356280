// EDuke32, NBlood and VoidSW.

import { spinsIn } from '../project/games.js';
import { defMod } from './def-mod.js';
import { OUTPUT } from './launch.js';
import { noteEach, offsetNotes, type TargetInput, type TargetOutput } from './target.js';

interface Port {
  title: string;
  /** The words that load the ZIP. */
  loadZip: string[];
  /** The words that run a further DEF. */
  addDef(name: string): string[];
  /** What turns its autoload folder on, if it has one. */
  autoload?: string;
}

const PORT_OF_GAME: Readonly<Record<string, Port>> = {
  // It takes any word that starts with "/" or "-" for a switch, unless "=" joins it to one.
  blood: {
    title: 'NBlood',
    loadZip: [`-g=${OUTPUT.path}`],
    addDef: (name) => [`-mh=${name}`],
    autoload: 'NoAutoLoad = 0 under [Setup] in nblood.cfg',
  },
  duke3d: {
    title: 'EDuke32',
    loadZip: ['-g', OUTPUT.path],
    addDef: (name) => ['-mh', name],
    autoload: 'NoAutoLoad = 0 under [Setup] in eduke32.cfg',
  },
  // It looks for the ZIP only below its search folders, to which -j adds one.
  sw: { title: 'VoidSW', loadZip: [`-j${OUTPUT.folder}`, `-g${OUTPUT.name}`], addDef: (name) => [`-mh${name}`] },
};

/** One ZIP, with the DEF that the game's port loads. */
export async function writeEduke32(input: TargetInput): Promise<TargetOutput> {
  const { project, models } = input;
  const { game, defName } = project;
  const { title, loadZip, addDef, autoload } = PORT_OF_GAME[game];
  const canSpin = spinsIn(game, 'eduke32');
  const zip = await defMod(input, { defName: defName ?? `${game}.def`, canSpin, title });
  const spinNotes = noteEach(models, 'spin', ({ spin }) => spin && !canSpin, `${title} cannot spin a model; Raze can`);
  return {
    files: [zip],
    notes: [...spinNotes, ...offsetNotes(models)],
    command: [title.toLowerCase(), ...loadZip, ...(defName ? addDef(defName) : [])],
    instructions: autoload && !defName ? [`Or copy the ZIP into ${title}'s autoload folder, and set ${autoload}.`] : [],
  };
}
