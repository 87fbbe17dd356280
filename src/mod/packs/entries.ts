// The files at which each port starts reading.

import { filesNamed } from '../../core/find-files.js';
import { baseName } from '../../core/paths.js';
import { GAMES, type Game } from '../../ports/games.js';
import { DEFAULT_TARGET, PORT_FACTS, TARGETS, type Target, targetWith } from '../../ports/index.js';
import type { TargetFacts } from '../../ports/types.js';
import type { Pack } from './pack.js';

/** What may follow the game in a DEF's name: the targets' suffixes. */
const SUFFIXES = TARGETS.flatMap((target) => PORT_FACTS[target].def?.suffix || []);

/** The DEF of each game, as EDuke32's family names it, and a port's suffix. */
const GAME_DEF = new RegExp(
  `^(blood|duke(?:3d)?|sw|nam|napalm|ww2gi|rr|rrra|exhumed|fury)(${SUFFIXES.join('|')})?\\.def$`,
  'i',
);

/** The game and the suffix in the name of such a DEF. */
function partsOfDefName(path: string): { stem?: string; suffix?: string } {
  const [, stem, suffix] = GAME_DEF.exec(baseName(path).toLowerCase()) ?? [];
  return { stem, suffix };
}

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
  const { def } = PORT_FACTS[target];
  if (!def) return [];
  const plain = filesNamed(pack.own, GAME_DEF, pack.lookup).filter(
    (path) => !partsOfDefName(path).suffix && !/duke\.def$/i.test(path),
  );
  if (!def.suffix) return plain;
  const layers = [pack.own.filter((place) => !pack.filters.includes(place)), ...pack.filters.map((folder) => [folder])];
  const own = layers
    .flatMap((places) => filesNamed(places, GAME_DEF, pack.lookup))
    .filter((path) => partsOfDefName(path).suffix === def.suffix);
  if (def.ignoresPlain) return own;
  const masked = new Set(own.map((path) => partsOfDefName(path).stem));
  return [...own, ...plain.filter((path) => !masked.has(partsOfDefName(path).stem))];
}

/** The game that an entry file belongs to, if its name tells. */
export function gameOfEntry(path: string): Game | undefined {
  const name = baseName(path);
  if (SWVOXFIL.test(name)) return 'sw';
  if (isDoomScript(name)) return 'doom';
  if (VOXEL_DAT.test(name)) return 'blood';
  const { stem } = partsOfDefName(name);
  return GAMES.find((game) => stem && game.startsWith(stem));
}

/** The target that a script is written for, going by its name. */
export function targetOfScript(script: string): Target {
  if (isDoomScript(script)) return targetWith('voxeldef');
  const isNamedFor = ({ def }: TargetFacts): unknown =>
    def?.suffix && script.toLowerCase().endsWith(`${def.suffix}.def`);
  return TARGETS.find((target) => isNamedFor(PORT_FACTS[target])) ?? DEFAULT_TARGET;
}
