import { baseName } from '../../core/paths.js';
import { plural } from '../../core/text.js';
import { MODELDEF, SWVOXFIL, targetOfScript, VOXELDEF } from '../../mod/packs/entries.js';
import { DEFAULT_GAME, GAME_FACTS } from '../../ports/games.js';
import { usualGameDir } from '../disk/environment.js';
import { absolutePath, shownPath } from '../disk/user-paths.js';
import type { Describer, Description, InfoFile } from './describer.js';

const sniff = (): boolean => false;

/** DEFs and project files. Their readers are loaded only when one is met. */
export const SCRIPT_DESCRIBERS: Describer[] = [
  { name: 'DEF', extensions: ['def'], sniff, describe: (file) => describeScript(file, 'DEF') },
  { name: 'project files', extensions: ['toml'], sniff, describe: describeProject },
];

/** Describes a SWVOXFIL.TXT, a VOXELDEF or a MODELDEF, which the ports know by name and not by extension. */
export function describeByName(file: InfoFile): Promise<Description> | undefined {
  if (SWVOXFIL.test(baseName(file.path))) return describeScript(file, 'SWVOXFIL');
  if (MODELDEF.test(baseName(file.path))) return describeScript(file, 'MODELDEF');
  return VOXELDEF.test(baseName(file.path)) ? describeScript(file, 'VOXELDEF') : undefined;
}

async function describeScript({ path, lookup }: InfoFile, format: string): Promise<Description> {
  const { readBindings } = await import('../../mod/packs/index.js');
  const { bindings: all, tiles, findings, game } = readBindings(path, lookup, { target: targetOfScript(path) });
  const bindings = all.map(({ tile, sprite, name, path: model, scale, spin, condition }) => {
    return { tile, sprite, model: name, found: model !== undefined, scale, spin, condition };
  });
  const models = new Set(all.map(({ name, path: model }) => model ?? name)).size;
  const faults = findings.filter(({ severity }) => severity !== 'oddity').length;
  const summary = `${format}, ${plural(models, 'model')} on ${plural(bindings.length, GAME_FACTS[game ?? DEFAULT_GAME].binds)}`;
  return {
    data: { format: format.toLowerCase(), models, bindings, replacedTiles: tiles.map(({ tile }) => tile) },
    summary: tiles.length > 0 ? `${summary}, ${plural(tiles.length, 'picture')} replaced` : summary,
    rows: bindings.map(({ tile, sprite = '', model, found, scale, spin, condition }) => {
      const remarks = [
        scale !== 1 && `scale ${scale}`,
        spin && 'spins',
        condition && `if ${condition}`,
        !found && 'missing',
      ];
      return [tile ?? sprite, model, remarks.filter(Boolean).join(', ')];
    }),
    notes: faults > 0 ? [`it has ${plural(faults, 'fault')}, which "voxtool check" explains`] : [],
  };
}

async function describeProject({ path, lookup }: InfoFile): Promise<Description> {
  const { readProject } = await import('../../mod/project/read.js');
  const { modelsFor } = await import('../../mod/project/for-target.js');
  const usual = usualGameDir();
  const { project, mistakes } = readProject(path, lookup, { usualGameDir: usual ? absolutePath(usual) : undefined });
  if (!project) throw mistakes[0];
  const { name, game, targets } = project;
  const models = project.models
    .flatMap((entry) => targets.flatMap((target) => modelsFor({ ...project, models: [entry] }, target)).slice(0, 1))
    .map(({ source, slots }) => ({ source: shownPath(source), slots }));
  return {
    data: { format: 'project', name, game, targets, models },
    summary: `project "${name}" for ${game} (${targets.join(', ')}), ${plural(models.length, 'model')}`,
    rows: models.map(({ source, slots }) => [slots.join(', '), source]),
  };
}
