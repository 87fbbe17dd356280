import { type ArchiveEntry, unloadedEntry } from '../../core/archive.js';
import { inFile, usageError, VoxtoolError } from '../../core/errors.js';
import { foldName, isBackup } from '../../core/file-names.js';
import { plural, shortList } from '../../core/text.js';
import { oneOf, text, tuple, wholeNumber } from '../../core/values.js';
import type { DiskLookup } from '../../node/disk/disk-lookup.js';
import { statOf } from '../../node/disk/file-tree.js';
import type { FileVersions } from '../../node/disk/file-versions.js';
import { findInputs, type Input } from '../../node/disk/inputs.js';
import { filesToPack } from '../../node/disk/pack-inputs.js';
import { absolutePath, shownLike } from '../../node/disk/user-paths.js';
import { packFormatOf, planArchive, streamArchive } from '../../operations/archive/pack.js';
import { filesOfScript } from '../../operations/archive/script.js';
import type { NewFile, Packing } from '../../operations/archive/types.js';
import { type Call, defineCommand, type Values } from '../arguments/command.js';
import { OUTPUT_OPTIONS } from '../arguments/options.js';
import { saverFor } from '../batch/save.js';
import { runUpdate } from '../batch/update.js';

const NAME = { ...text('NAME'), expects: "a file's name" };

const OPTIONS = {
  ...OUTPUT_OPTIONS,
  output: { ...OUTPUT_OPTIONS.output, describe: 'The archive: a .grp, .rff, .zip or .pk3' },
  update: { describe: 'Change the archive, keeping every other entry', conflicts: ['format'] },
  id: {
    describe: 'Give a file its RFF id',
    type: tuple('NAME=N', '=', [NAME, wholeNumber(0, 2 ** 32 - 1)]),
    many: true,
  },
  rename: { describe: 'Store a file under another name', type: tuple('OLD=NEW', '=', [NAME, NAME]), many: true },
  remove: { describe: 'With --update, take an entry out', type: NAME, many: true },
  script: { describe: "Add what one of BARF's scripts lists", type: text('FILE.RFS'), many: true },
  define: { describe: "Make a script's %ifdef NAME true", type: text('NAME'), many: true },
  format: { describe: 'The kind of archive, if its extension does not say', type: oneOf(['grp', 'rff', 'zip']) },
} as const;

type PackCall = Call<Values<typeof OPTIONS>>;

/** `voxtool pack`. */
export default defineCommand({
  operands: '[FILE...]',
  about: 'A ZIP keeps the folders below the inputs. GRP and RFF have none, and store short names in upper case.',
  options: OPTIONS,
  examples: [
    ['pack -o mod.grp voxels TILES015.ART', 'Make a GRP of a folder and a file'],
    ['pack -o BLOOD.RFF --update crate.kvx --id crate.kvx=200', "Add a voxel to a copy of Blood's archive"],
    ['pack -o mod.pk3 --update --remove voxels/old.kvx', 'Take a file out'],
    ['pack -o sounds.rff --script sounds.rfs', 'Build an RFF as BARF would'],
  ],
  run(call) {
    const { output, update } = call.options;
    if (output === undefined) throw usageError('-o is missing', 'Name the archive, as in -o mod.grp.');
    return runUpdate(call, update ? [absolutePath(output)] : [], (fresh, versions) => pack(fresh, output, versions));
  },
});

async function pack(call: PackCall, typed: string, updates: FileVersions): Promise<void> {
  const { options, terminal, lookup } = call;
  const path = absolutePath(typed);
  const packing = { ...startingPoint(call, path), ids: options.id, rename: options.rename, remove: options.remove };
  checkUsage(call, packing);

  const found = findInputs(call.operands, { what: 'files', wholeArchives: true }, lookup);
  const inputs = withoutOutput(found.inputs, path);
  const backups = inputs.filter((input) => !input.isNamed && isBackup(input.path));
  const wanted = inputs.filter((input) => !backups.includes(input));
  const files = inFile(path, () => gatherFiles(call, wanted, packing));
  const { entries, changes, notes, errors } = planArchive(files, packing);
  for (const error of [...found.errors, ...errors]) terminal.error(error, path);
  if (found.errors.length + errors.length > 0) return terminal.say('nothing was written');

  const bytes = inFile(path, () => streamArchive(entries, packing.format));
  const backup = !options.update && losesContent(path, entries, lookup);
  const sources = files.flatMap(({ source }) => source ?? []);
  const holders = options.update ? [] : sources.flatMap((source) => lookup.archiveAround(source) ?? []);
  const guarded = [...sources, ...holders, ...options.script];
  const target = (options.update && lookup.find(path)) || path;
  const [written] = await saverFor(call, { inputs: guarded, backup, updates }).save([{ path: target, bytes }]);

  if (written.backup) terminal.note('it held things that the new archive lacks; --update adds to an archive', path);
  if (backups.length > 0) {
    const names = backups.map(({ name }) => name);
    terminal.note(`left out ${shortList(names, 3)}: a backup is packed only if it is named`, path);
  }
  for (const note of notes) terminal.note(note, path);
  for (const { action, name, id } of options.update || options.dryRun ? changes : []) {
    terminal.result(undefined, `${action} ${name}${id === undefined ? '' : ` (id ${id})`}`);
  }
  const output = shownLike(typed, target);
  terminal.result(
    { output, format: packing.format.toLowerCase(), files: entries.length, bytes: bytes.length, changes },
    `${output}: ${packing.format}, ${plural(entries.length, 'file')}, ${plural(bytes.length, 'byte')}`,
  );
}

/** The format, and for an update the entries that are there. */
function startingPoint({ options, lookup }: PackCall, path: string): Packing {
  if (!options.update) {
    const format = packFormatOf(options.format ? `archive.${options.format}` : path);
    if (format) return { format };
    throw usageError('-o must end in .grp, .rff, .zip or .pk3', 'For another name, add --format grp, rff or zip.');
  }
  if (lookup.find(path) === undefined) {
    throw new VoxtoolError('missing', 'there is no archive to update', { file: path, hint: 'Leave out --update.' });
  }
  const archive = lookup.archive(path);
  if (!archive || archive.format === 'WAD') {
    throw new VoxtoolError('unsupported', 'not a GRP, RFF or ZIP', { file: path, hint: 'Only those can be updated.' });
  }
  // A ZIP's entries are copied as they are packed, so their checksums are tested now.
  if (archive.format === 'ZIP') for (const { read } of archive.members) inFile(path, read);
  return { format: archive.format, existing: archive.members.map(unloadedEntry) };
}

function checkUsage({ operands, options }: PackCall, { format }: Packing): void {
  if (operands.length + options.script.length === 0 && !options.update) throw usageError('FILE is missing');
  if (options.remove.length > 0 && !options.update) throw usageError('--remove needs --update');
  if (options.id.length > 0 && format !== 'RFF') throw usageError(`--id is for an RFF: a ${format} has no ids`);
}

/** `pack -o mod.grp .` must not pack the last run's archive, or its backups. */
function withoutOutput(inputs: readonly Input[], output: string): Input[] {
  const isOutput = (path: string): boolean => foldName(path.replace(/(\.\d+)?\.bak$/, '')) === foldName(output);
  return inputs.filter(({ path, isNamed }) => isNamed || !isOutput(path));
}

/** A file that a script lists is added as the script says, even if it is an input too. */
function gatherFiles({ options, lookup }: PackCall, inputs: readonly Input[], packing: Packing): NewFile[] {
  const scripted = options.script.flatMap((script) => filesOfScript(absolutePath(script), lookup, options.define));
  const listed = new Set(scripted.map(({ source }) => source));
  const others = inputs.filter(({ path }) => !listed.has(path));
  return [...scripted, ...filesToPack(others, packing, lookup)];
}

/**
 * Whether the file at `path` is more than an earlier run's result: it has names that `entries` lack, which is the sign
 * of a forgotten --update, or it is no sound archive at all.
 */
function losesContent(path: string, entries: readonly ArchiveEntry[], lookup: DiskLookup): boolean {
  if (!statOf(path)?.size) return false;
  const names = new Set(entries.map(({ name }) => foldName(name)));
  try {
    return lookup.archive(path)?.members.some(({ name }) => !names.has(foldName(name))) ?? true;
  } catch {
    return true;
  }
}
