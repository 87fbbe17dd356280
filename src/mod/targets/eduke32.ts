// EDuke32, NBlood and VoidSW.

import { defPortOf } from '../../ports/def-ports.js';
import { cacheKibibytes, defMod } from './def-mod.js';
import { OUTPUT } from './launch.js';
import type { TargetInput, TargetOutput } from './target.js';

/** How a port is told to load a mod. */
interface Launch {
  program: string;
  /** The words that give one of its switches a value. */
  option(name: string, value: string): string[];
  /** Whether `-g` looks only below the search folders, to which `-j` adds one. */
  needsFolder?: true;
  /** The file in which its autoload folder is turned on, if it has one. */
  settings?: string;
}

const LAUNCHES: Readonly<Record<string, Launch>> = {
  // It takes any word that starts with "/" or "-" for a switch, unless "=" joins it to one.
  blood: { program: 'nblood', option: (name, value) => [`${name}=${value}`], settings: 'nblood.cfg' },
  duke3d: { program: 'eduke32', option: (name, value) => [name, value], settings: 'eduke32.cfg' },
  sw: { program: 'voidsw', option: (name, value) => [name + value], needsFolder: true },
};

/** One ZIP, with the DEF that the game's port loads. */
export async function writeEduke32(input: TargetInput): Promise<TargetOutput> {
  const { game, defName } = input.project;
  const port = defPortOf('eduke32', game);
  const { program, option, needsFolder, settings } = LAUNCHES[game];
  // The DEF's own `cachesize` serves autoload. The ports look for that before they open the ZIP that -g names.
  const cacheSize = cacheKibibytes(input, port);
  const command = [
    program,
    ...(needsFolder ? [...option('-j', OUTPUT.folder), ...option('-g', OUTPUT.name)] : option('-g', OUTPUT.path)),
    ...(defName ? option('-mh', defName) : []),
    ...(cacheSize ? option('-cachesize', String(cacheSize)) : []),
  ];
  const autoload = `Or copy the ZIP into ${port.title}'s autoload folder, and set NoAutoLoad = 0 under [Setup] in ${settings}.`;
  return {
    ...(await defMod(input, port, `${game}.def`)),
    command,
    instructions: settings && !defName ? [autoload] : [],
  };
}
