// From what the user named to the models in it.

import { errorData, type Remark, VoxtoolError } from '../../core/errors.js';
import { filesBelow } from '../../core/find-files.js';
import { extensionsOf } from '../../core/format.js';
import { extensionOf, folderOf } from '../../core/paths.js';
import { isPlayerFolder, MESH_FORMATS } from '../../formats/mesh/index.js';
import { VOXEL_FORMATS } from '../../formats/voxel/index.js';
import { likelyTarget } from '../../mod/checks/find-packs.js';
import { isScriptName } from '../../mod/packs/sources.js';
import { isProjectPath, readProject } from '../../mod/project/read.js';
import type { DiskLookup } from '../../node/disk/disk-lookup.js';
import { findInputs } from '../../node/disk/inputs.js';
import { absolutePath } from '../../node/disk/user-paths.js';
import { isPictureName } from '../../operations/sculpt/subjects.js';
import type { Game } from '../../ports/games.js';
import { DEFAULT_TARGET, type Target } from '../../ports/index.js';
import { sequencesOf } from './preview/sequences.js';
import { type ModelSource, sourcesOfMod, sourcesOfProject } from './preview/sources.js';

/** What some operands hold. */
export interface Scan {
  sources: ModelSource[];
  problems: Remark[];
  /** Those of the operands that are folders, archives or scripts, and no projects. */
  packs: string[];
  /** The game that the models are for, if anything tells. */
  game?: Game;
  /** The target that the first mod among them is for, if that is not the one for which they were read. */
  otherTarget?: Target;
}

/** What one operand holds. */
type OperandScan = Omit<Scan, 'packs'> & { pack?: string };

interface ScanOptions {
  target: Target;
  gameDir?: string;
}

const MODELS = {
  what: 'models',
  extensions: extensionsOf([...VOXEL_FORMATS, ...MESH_FORMATS]),
  isOneInput: isPlayerFolder,
};

/** The models of files, folders, globs, archives, DEFs and projects, in the order named. */
export function scan(operands: readonly string[], lookup: DiskLookup, options: ScanOptions): Scan {
  const scans = operands.map((operand): OperandScan => {
    try {
      return scanOne(operand, lookup, options);
    } catch (error) {
      return { sources: [], problems: [errorData(error)] };
    }
  });
  const sources = scans.flatMap((each) => each.sources);
  const sequences = sequencesOf([...new Set(sources.map(({ path }) => path))]);
  return {
    sources: sources.map((source) => ({ ...source, sequence: sequences.get(source.path) })),
    problems: scans.flatMap(({ problems }) => problems),
    packs: scans.flatMap(({ pack }) => pack ?? []),
    game: scans.find(({ game }) => game)?.game,
    otherTarget: scans.find(({ otherTarget, sources }) => otherTarget || sources.some(isBound))?.otherTarget,
  };
}

/** Whether a mod gives a model a tile or a sprite. */
export const isBound = ({ uses }: ModelSource): boolean => uses.length > 0;

function scanOne(operand: string, lookup: DiskLookup, options: ScanOptions): OperandScan {
  const path = lookup.find(absolutePath(operand));
  if (path === undefined) return search(operand, lookup);
  if (isProjectPath(path, lookup)) return scanProject(path, lookup, options);
  if (!lookup.isFolder(path) && isScriptName(path)) return scanScript(path, lookup, options);

  const found = search(operand, lookup);
  if (lookup.list(path).length === 0) return found;
  // What is wrong with a WAD may be why it seems to hold no models.
  if (found.sources.length === 0 && extensionOf(path) !== 'wad') return found;
  const { sources, errors, game } = sourcesOfMod(path, lookup, options);
  const bound = new Map(sources.map((source) => [source.path, source]));
  const all = found.sources.map((source) => bound.get(source.path) ?? source);
  const files = filesBelow(path, lookup);
  const likely = likelyTarget({ root: path, files }, lookup);
  // The default is also what a folder of loose models gets, and what a mod for several ports gets.
  const suits = likely === DEFAULT_TARGET && (sources.length > 0 || !files.some(isScriptName));
  const otherTarget = suits || likely === options.target ? undefined : likely;
  return { sources: all, problems: [...found.problems, ...errors], game, pack: path, otherTarget };
}

/** A source that is missing, as during an export, is a mistake. But it spoils one model alone, so all are still listed. */
function scanProject(path: string, lookup: DiskLookup, { target, gameDir }: ScanOptions): OperandScan {
  const findOrAssume = (wanted: string): string | undefined =>
    lookup.find(wanted) ??
    (MODELS.extensions.includes(extensionOf(wanted)) || isPictureName(wanted) ? wanted : undefined);
  const reading = readProject(path, lookup, { usualGameDir: gameDir });
  const { project } = reading.project
    ? reading
    : readProject(path, { ...lookup, find: findOrAssume }, { usualGameDir: gameDir });
  const sources = project ? sourcesOfProject(project, target) : [];
  const otherTarget = project?.targets.includes(target) ? undefined : project?.targets[0];
  return { sources, problems: reading.mistakes.map((error) => errorData(error)), game: project?.game, otherTarget };
}

function scanScript(path: string, lookup: DiskLookup, options: ScanOptions): OperandScan {
  const { sources, errors, game } = sourcesOfMod(path, lookup, options);
  const likely = likelyTarget({ root: folderOf(path), files: [path] }, lookup, path);
  const otherTarget = likely === DEFAULT_TARGET || likely === options.target ? undefined : likely;
  if (sources.length > 0 || errors.length > 0) return { sources, problems: errors, game, pack: path, otherTarget };
  throw new VoxtoolError('missing', 'it names no voxel models', {
    file: path,
    hint: "Name the pack's folder instead.",
  });
}

function search(operand: string, lookup: DiskLookup): OperandScan {
  const { inputs, errors } = findInputs([operand], MODELS, lookup);
  return { sources: inputs.map(({ path }) => ({ path, uses: [] })), problems: errors.map((error) => errorData(error)) };
}
