// A new project's models and extras, from the scripts of a pack that exists.

import { isBackup } from '../../../core/file-names.js';
import { filesBelow, hasLostLetters } from '../../../core/find-files.js';
import { compareText } from '../../../core/lists.js';
import type { FileLookup } from '../../../core/lookup.js';
import { baseName, isBelow, joinPath, pathFrom } from '../../../core/paths.js';
import { decodeText } from '../../../core/text.js';
import { GAME_FACTS, type Game } from '../../../ports/games.js';
import { DEFAULT_TARGET, targetWith } from '../../../ports/index.js';
import { gameOfEntry, isDoomScript, isEntryName, MODELDEF, SWVOXFIL } from '../../packs/entries.js';
import { type Binding, type ModBindings, readBindings } from '../../packs/index.js';
import { openPack, type Pack } from '../../packs/pack.js';
import { isDefName, resolveSource } from '../../packs/sources.js';
import { BUILD_FOLDER } from '../project.js';
import type { Slot } from '../slots.js';
import { goesByNames, readDoomPack } from './doom-pack.js';
import { hashComments, type LineComment } from './pack-comments.js';
import { takeCompanions } from './pack-companions.js';
import { inFolders, isWorthCarrying } from './pack-files.js';
import { type PackGroup, readGroups } from './pack-groups.js';
import { Losses, lostStockLines, type PackNote } from './pack-losses.js';
import { mergedExtras, mergedModels, unsaid } from './pack-merge.js';
import type { Part } from './pack-part.js';
import type { Drafting, DraftModel } from './text.js';

/** What a pack holds, and what a project cannot take over. Its paths start at `root`. */
export interface PackContents extends Drafting {
  root: string;
  notes: PackNote[];
  /** The whole paths of its files, and of the scripts among them whose place a build's own take. */
  files: string[];
  replaced: string[];
}

/** What voxtool itself leaves in a pack's folder. */
const OWN_FILE = /\.toml(\.\d+)?(\.bak\d*)?$/i;

/**
 * Reads a DEF, SWVOXFIL.TXT or VOXELDEF, or the folder or archive that has one. There is nothing if it has none.
 * A DEF at which a port starts stands for the whole pack.
 */
export function readPack(source: string, lookup: FileLookup, game?: Game): PackContents | undefined {
  const { root, script } = resolveSource(source, lookup);
  const files = filesBelow(root, lookup).filter(
    (path) => !isBelow(path, joinPath(root, BUILD_FOLDER)) && !OWN_FILE.test(path) && !isBackup(path),
  );
  const pack = { ...openPack(root, lookup), files };
  const alone = script !== undefined && !(isDefName(script) && isEntryName(script)) ? script : undefined;
  const losses = new Losses();
  const groups =
    alone && !isDefName(alone)
      ? []
      : readGroups(pack, { script: alone, game: (script && gameOfEntry(script)) || game }, losses);
  const contents = fromGroups(root, groups);
  const mod = contents.models.length > 0 && !hasVoxelTable(pack) ? undefined : otherRoutes(source, lookup);
  if (
    mod ? mod.game && GAME_FACTS[mod.game].binds === 'sprite' : contents.models.length === 0 && goesByNames(pack, game)
  ) {
    const draft = readDoomPack(pack, losses);
    return { ...draft, root, game: 'doom', targets: [], files, notes: losses.notes() };
  }
  if (!mod && contents.models.length === 0) return undefined;

  const bindings = (mod?.bindings ?? []).filter(({ route, path, isStock }) => route !== 'def' && (path || !isStock));
  const taken = contents.models.flatMap(({ slots }) => slots);
  const list = bindings.find(({ route }) => route === 'swvoxfil')?.file;
  const comments = list ? hashComments(decodeText(lookup.read(list))) : [];
  const models = [...contents.models, ...modelsOf(bindings, new Set(taken), { root, comments, losses })];
  for (const finding of mod?.findings ?? []) losses.findings.push(finding);
  const isWhole = !alone || isEntryName(alone);
  const draft = { ...contents, game: contents.game ?? mod?.game, models };
  draft.comments.push(...comments.map(({ text }) => text));
  const told = isWhole ? takeCompanions(draft, pack, losses) : [];
  const extraFiles = carriedFiles(pack, groups, draft.models, { isWhole, losses, told });
  if (hasLostLetters(JSON.stringify(draft))) losses.add('garbled', baseName(source), { file: source });
  return {
    ...draft,
    keys: { ...draft.keys, ...(extraFiles.length > 0 && { 'extra-files': extraFiles }) },
    files,
    notes: [...losses.notes(), ...lostStockLines(mod?.bindings ?? [])],
  };
}

const hasVoxelTable = ({ root, lookup }: Pack): boolean => lookup.find(joinPath(root, 'VOXEL.DAT')) !== undefined;

function fromGroups(root: string, groups: readonly PackGroup[]): Omit<PackContents, 'notes' | 'files'> {
  const [main, ...others] = groups;
  const partsOf = (group?: PackGroup): Part[] => [...(group?.parts.values() ?? [])];
  const said = new Set<string>();
  const headOf = (group?: PackGroup): string | undefined =>
    unsaid(
      partsOf(group).flatMap(({ head }) => head),
      said,
    ).join('\n') || undefined;
  const [description, ...notes] = groups.map(headOf);
  const models = groups.flatMap((group, at) => mergedModels(group, said, notes[at - 1]));
  const parts = groups.flatMap(partsOf);
  return {
    root,
    game: parts.flatMap(({ replaced }) => replaced.map(gameOfEntry)).find(Boolean),
    replaced: [...new Set(parts.flatMap(({ replaced }) => replaced))],
    targets: [...(main?.parts.keys() ?? [])],
    keys: { description, ...(main && mergedExtras(main)) },
    groups: others.map((group, at) => ({
      name: group.name,
      keys: { ...group.keys, note: notes[at], ...mergedExtras(group) },
    })),
    models,
    comments: unsaid(
      parts.flatMap(({ tail }) => tail),
      said,
    ),
  };
}

/** What binds models without a DEF: SWVOXFIL.TXT, VOXEL.DAT, a VOXELDEF, or the names of files. */
function otherRoutes(source: string, lookup: FileLookup): ModBindings | undefined {
  const readings = [DEFAULT_TARGET, targetWith('voxeldef')]
    .map((target) => readBindings(source, lookup, { target }))
    .filter(({ entries }) => entries.some((path) => path === source || !MODELDEF.test(baseName(path))));
  return readings.find(({ bindings }) => bindings.length > 0) ?? readings[0];
}

/** One model for each file and way of drawing it, on the tiles that are not `taken`. Each takes the `comments` up to its line. */
function modelsOf(
  bindings: readonly Binding[],
  taken: Set<Slot>,
  { root, comments, losses }: { root: string; comments: LineComment[]; losses: Losses },
): DraftModel[] {
  const models = new Map<string, DraftModel>();
  for (const { path, name, tile, scale, spin, file, line } of bindings) {
    if (path === undefined) losses.add('missing', name, { file, line });
    if (path === undefined || tile === undefined || taken.has(tile)) continue;
    taken.add(tile);
    const key = JSON.stringify([path, scale, spin]);
    const keys = { 'draw-scale': scale === 1 ? undefined : scale, spin: spin || undefined };
    const model: DraftModel = models.get(key) ?? { source: pathFrom(root, path), slots: [], keys };
    model.slots.push(tile);
    const own = comments.splice(0, comments.findLastIndex((comment) => comment.line <= (line ?? 0)) + 1);
    if (own.at(-1)?.line === line && model.slots.length === 1) Object.assign(keys, { note: own.pop()?.text });
    model.comments = [...(model.comments ?? []), ...own.map(({ text }) => text)];
    models.set(key, model);
  }
  return [...models.values()];
}

/** The files that kept statements need and, of a whole pack, those that are worth it. The rest are among the losses. */
function carriedFiles(
  { root, files = [] }: Pack,
  groups: readonly PackGroup[],
  models: readonly DraftModel[],
  { isWhole, losses, told }: { isWhole: boolean; losses: Losses; told: string[] },
): string[] {
  const parts = groups.flatMap((group) => [...group.parts.values()]);
  const namesOf = (paths: string[]): Set<string> => new Set(paths.map((path) => pathFrom(root, path)));
  const needed = namesOf(parts.flatMap((part) => part.needed));
  const sources = parts.flatMap((part) => part.models.map(({ keys }) => String(keys.source)));
  const moved = namesOf([
    ...parts.flatMap(({ replaced }) => replaced),
    ...sources,
    ...told,
    ...models.map(({ source }) => source),
  ]);
  const all = [...namesOf(files)];
  // A list that a project's models come from would give each of them twice.
  const isRewritten = (name: string): boolean => isDoomScript(name) || (SWVOXFIL.test(name) && sources.length === 0);
  const rest = all.filter((name) => isWhole && !needed.has(name) && !moved.has(name) && !isRewritten(name));
  const carries = (name: string): boolean => isWorthCarrying(name) && !isDefName(name);
  for (const name of rest)
    if (!carries(name) && !losses.has('foreign', name)) losses.add('unused', name, { file: root });
  const packed = new Set([...needed, ...rest.filter(carries)]);
  const included = new Set(parts.flatMap(({ includes }) => includes));
  return inFolders([...packed].filter((name) => !included.has(name)).sort(compareText), packed, all);
}
