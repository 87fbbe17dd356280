// The inputs of `sculpt`. Each is a model's pictures, under the name of a file that need not exist.

import { usageError, VoxtoolError } from '../../../core/errors.js';
import { baseName, extensionOf, folderOf, joinPath } from '../../../core/paths.js';
import type { TileSpan } from '../../../core/tile.js';
import { findInputs, type Input } from '../../../node/disk/inputs.js';
import { findSpriteSubjects, findTileSubjects, withOwnPalette } from '../../../operations/sculpt/find.js';
import type { SculptOptions } from '../../../operations/sculpt/options.js';
import { PICTURE_EXTENSIONS, type Subject, subjectsOfFiles } from '../../../operations/sculpt/subjects.js';
import type { Call } from '../../arguments/command.js';
import type { FoundInputs } from '../../batch/batch-plan.js';

type SculptCall = Call<{ tile: TileSpan[]; sprite: string[]; gameDir?: string }>;

/** The inputs of a batch, and what each of their paths stands for. */
interface Found extends FoundInputs {
  subjects: Map<string, Subject>;
}

/** What a search of a folder takes. */
export const PICTURES = { what: 'pictures', extensions: PICTURE_EXTENSIONS };

/** What holds tiles or sprites is taken whole, and not searched. */
const HOLDERS = { what: "a game's files", wholeArchives: true, isOneInput: () => true };

/** The models that a call asks for. What cannot be found is listed, and the rest go on. */
export async function findSubjects(call: SculptCall, options: SculptOptions): Promise<Found> {
  const { tile, sprite, gameDir } = call.options;
  if (tile.length > 0 && sprite.length > 0) {
    throw usageError('--tile and --sprite do not go together', 'Give only one of them.');
  }
  if (tile.length + sprite.length === 0) return inFiles(call, options);
  const holders = call.operands.length > 0 || gameDir === undefined ? call.operands : [gameDir];
  if (holders.length > 0) return inGame(call, holders, options);
  const [flag, holder] = tile.length > 0 ? ['--tile', 'an ART file'] : ['--sprite', 'a WAD or PK3'];
  throw usageError(`${flag} needs the game's files`, `Name ${holder}, or give --game-dir.`);
}

async function inFiles({ operands, lookup }: SculptCall, options: SculptOptions): Promise<Found> {
  if (operands.length === 0) throw usageError('PICTURE is missing', 'Name pictures, or give --tile or --sprite.');
  const holder = operands.find((operand) => ['art', 'wad', 'grp', 'rff'].includes(extensionOf(operand)));
  if (holder) throw usageError(`${holder} holds many pictures`, 'Choose among them with --tile or --sprite.');
  const { inputs: files, errors } = findInputs(operands, PICTURES, lookup);
  const found: Found = { inputs: [], errors, subjects: new Map() };
  // With a view missing, the others would make another model than was meant.
  if (files.length === 0 || (errors.length > 0 && (options.shape ?? 'carve') === 'carve')) return found;
  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const subject of subjectsOfFiles([...byPath.keys()], options)) {
    const views = subject.pictures.map(({ path }) => byPath.get(path) as Input);
    const [first] = views;
    const path = joinPath(folderOf(first.path), `${subject.name}.${extensionOf(first.path) || 'lmp'}`);
    const name = views.length > 1 ? `${first.name} … ${baseName(views[views.length - 1].name)}` : first.name;
    const input = { ...first, name, path: baseName(first.path).startsWith(`${subject.name}.`) ? first.path : path };
    found.inputs.push(input);
    found.subjects.set(input.path, await withOwnPalette(subject, lookup));
  }
  return found;
}

async function inGame(call: SculptCall, operands: string[], options: SculptOptions): Promise<Found> {
  const { lookup } = call;
  const { tile, sprite } = call.options;
  const { inputs: holders, errors } = findInputs(operands, HOLDERS, lookup);
  const found: Found = { inputs: [], errors, subjects: new Map() };
  for (const holder of holders) {
    const searches = sprite.map((name) => () => findSpriteSubjects(holder.path, name, options, lookup));
    if (tile.length > 0) searches.push(() => findTileSubjects(holder.path, tile, options, lookup));
    for (const search of searches) {
      try {
        for (const subject of await search()) add(found, holder, subject);
      } catch (error) {
        if (!(error instanceof VoxtoolError) || error.code === 'usage') throw error;
        errors.push(error);
      }
    }
  }
  return found;
}

/** A tile or a sprite counts as a member of an archive, so its model never goes into the game's folder. */
function add({ inputs, subjects }: Found, holder: Input, subject: Subject): void {
  const path = joinPath(holder.path, subject.name);
  if (subjects.has(path)) return;
  subjects.set(path, subject);
  const archive = holder.archive ?? holder.path;
  inputs.push({ path, name: subject.name, root: holder.path, isNamed: true, isFolder: false, archive });
}
