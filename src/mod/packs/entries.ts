// The files at which each port starts reading.

import { filesNamed } from '../../core/find-files.js';
import { baseName } from '../../core/paths.js';
import type { Game } from '../../ports/games.js';
import { DEFAULT_TARGET, type Target } from '../../ports/target.js';
import type { Pack } from './pack.js';

/** The DEF of each game, as EDuke32's family names it. Raze adds `-raze` and BuildGDX `gdx`. */
const GAME_DEF = /^(blood|duke(?:3d)?|sw|nam|napalm|ww2gi|rr|rrra|exhumed|fury)(-raze|gdx)?\.def$/i;

/** Shadow Warrior's list of voxels. */
export const SWVOXFIL = /^swvoxfil\.txt$/i;

/** GZDoom goes by the first eight letters of a name. Programs, archives and models are no scripts. */
const doomScript = (name: string): RegExp => new RegExp(`^${name}(?!.*\\.(bat|exe|wad|zip|i?pk[34]|kvx)$)`, 'i');

/** GZDoom's list of voxels, such as `VOXELDEF.ammo.txt`. */
export const VOXELDEF = doomScript('voxeldef');

/** GZDoom's list of the models of actors. */
export const MODELDEF = doomScript('modeldef');

/** Whether a file is a VOXELDEF or a MODELDEF. */
export const isDoomScript = (path: string): boolean => VOXELDEF.test(baseName(path)) || MODELDEF.test(baseName(path));

/** Blood's table of voxel ids. */
export const VOXEL_DAT = /^voxel\.dat$/i;

/** Whether some port starts at a file of this name. */
export function isEntryName(path: string): boolean {
  return [GAME_DEF, SWVOXFIL, VOXELDEF, MODELDEF, VOXEL_DAT].some((pattern) => pattern.test(baseName(path)));
}

/** The DEFs that a target loads unasked. Raze reads its own in each filter too, and then passes over the plain one. */
export function entryDefs(pack: Pack, target: Target): string[] {
  if (target !== 'eduke32' && target !== 'raze') return [];
  const defs = filesNamed(pack.own, GAME_DEF, pack.lookup);
  const plain = defs.filter((path) => !/(-raze|gdx|duke)\.def$/i.test(path));
  if (target === 'eduke32') return plain;
  const layers = [pack.own.filter((place) => !pack.filters.includes(place)), ...pack.filters.map((folder) => [folder])];
  const own = layers
    .flatMap((places) => filesNamed(places, GAME_DEF, pack.lookup))
    .filter((path) => /-raze\.def$/i.test(path));
  const masked = new Set(own.map((path) => baseName(path).toLowerCase().replace('-raze', '')));
  return [...own, ...plain.filter((path) => !masked.has(baseName(path).toLowerCase()))];
}

/** The game that an entry file belongs to, if its name tells. */
export function gameOfEntry(path: string): Game | undefined {
  const name = baseName(path);
  if (SWVOXFIL.test(name)) return 'sw';
  if (isDoomScript(name)) return 'doom';
  if (VOXEL_DAT.test(name)) return 'blood';
  const stem = GAME_DEF.exec(name)?.[1].toLowerCase();
  if (stem === 'blood' || stem === 'sw') return stem;
  return stem?.startsWith('duke') ? 'duke3d' : undefined;
}

/** The target that a script is written for, going by its name. */
export function targetOfScript(script: string): Target {
  if (isDoomScript(script)) return 'gzdoom';
  return /-raze\.def$/i.test(script) ? 'raze' : DEFAULT_TARGET;
}
