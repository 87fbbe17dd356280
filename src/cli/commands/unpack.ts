import { inFile, VoxtoolError } from '../../core/errors.js';
import { extensionsOf } from '../../core/format.js';
import { globMatcher } from '../../core/glob.js';
import { baseName, joinPath, withoutExtension } from '../../core/paths.js';
import { plural } from '../../core/text.js';
import { text } from '../../core/values.js';
import { ARCHIVE_FORMATS, notAnArchive } from '../../formats/archive/index.js';
import { filesOnDisk, findInputs, type Input } from '../../node/disk/inputs.js';
import { clashGuard, realPath } from '../../node/disk/output-guard.js';
import { planOutputs } from '../../node/disk/output-plan.js';
import { absolutePath, isWithin, shownLike } from '../../node/disk/user-paths.js';
import { ID_SCRIPT, idScriptOf, planUnpacking, type UnpackedFile } from '../../operations/archive/unpack.js';
import { type Call, defineCommand, type Values } from '../arguments/command.js';
import { OUTPUT_OPTIONS } from '../arguments/options.js';
import { type Saver, saverFor } from '../batch/save.js';

const OPTIONS = {
  ...OUTPUT_OPTIONS,
  output: { ...OUTPUT_OPTIONS.output, describe: 'The folder to fill, and not one named after the archive' },
  only: { describe: 'Extract just the files that match', type: text('GLOB'), many: true },
} as const;

type UnpackCall = Call<Values<typeof OPTIONS>>;

/** `voxtool unpack`. */
export default defineCommand({
  operands: 'ARCHIVE...',
  about: `An RFF's ids are kept in the folder as ${ID_SCRIPT}, where "voxtool pack" finds them again.`,
  options: OPTIONS,
  examples: [
    ['unpack mod.grp', 'Extract everything into the folder mod'],
    ['unpack BLOOD.RFF --only "*.KVX" -o voxels', "Extract Blood's voxels"],
  ],
  async run(call) {
    const extensions = extensionsOf(ARCHIVE_FORMATS);
    const { inputs, errors } = findInputs(
      call.operands,
      { what: 'archives', extensions, wholeArchives: true },
      call.lookup,
    );
    const folders = foldersFor(inputs, call);
    // -o names only the folder. The archive picks the files, and they may have been edited since the last time.
    const saver = saverFor(call, { inputs: filesOnDisk(inputs), backup: true });
    const claim = clashGuard();
    for (const [place, folder] of folders.entries()) {
      claim(folder, inputs[place].name);
      saver.check(folder);
    }

    for (const error of errors) call.terminal.error(error);
    for (const [place, input] of inputs.entries()) {
      await unpack(call, input, folders[place], saver).catch((error) => call.terminal.error(error, input.name));
    }
  },
});

/** One archive goes straight into `-o`. Otherwise each gets a folder of its name. */
function foldersFor(inputs: readonly Input[], { options }: UnpackCall): string[] {
  const outputFolder = options.output === undefined ? undefined : absolutePath(options.output);
  if (outputFolder !== undefined && inputs.length === 1) return [outputFolder];
  const paths = planOutputs(inputs, { outputFolder, currentFolder: absolutePath('.') });
  return paths.map((path) => (withoutExtension(path) === path ? `${path}-unpacked` : withoutExtension(path)));
}

async function unpack(
  { options, terminal, lookup }: UnpackCall,
  input: Input,
  folder: string,
  saver: Saver,
): Promise<void> {
  const archive = lookup.archive(input.path);
  if (!archive) throw notAnArchive();
  const all = planUnpacking(archive);
  const files = chosen(all, options.only).filter(({ isCopy }) => !isCopy);
  const shown = (path: string): string => shownLike(options.output ?? input.name, path);
  const realFolder = realPath(folder);
  const save = async (name: string, bytes: Uint8Array): Promise<void> => {
    const path = joinPath(folder, name);
    if (!isWithin(realPath(path), realFolder)) throw leadsOutside(path);
    await saver.save([{ path, bytes }]);
  };

  let saved = 0;
  for (const [place, { member, path }] of files.entries()) {
    const { name, size, id } = member;
    try {
      await save(path, inFile(input.path, member.read));
      saved++;
      if (path !== name) terminal.note(`"${name}" is written as ${path}`, input.name);
      const output = shown(joinPath(folder, path));
      terminal.result({ file: input.name, name, size, id, output }, options.dryRun ? output : undefined);
    } catch (error) {
      terminal.error(error, input.name);
    }
    await terminal.progress(place + 1, files.length, 'unpacked');
  }

  const script = idScriptOf(all);
  if (script && saved > 0) await save(ID_SCRIPT, script);
  const loose = archive.members.length - all.length;
  if (loose > 0) terminal.note(`it only names ${plural(loose, 'loose file')}, which cannot be extracted`, input.name);
  terminal.result(undefined, `${input.name} → ${shown(folder)}: ${plural(saved, 'file')}`);
}

/** A glob without a slash matches in any folder. */
function chosen(files: UnpackedFile[], globs: readonly string[]): UnpackedFile[] {
  if (globs.length === 0) return files;
  const matches = globs.flatMap((glob) => {
    const test = globMatcher(glob);
    const found = files.filter(({ member: { name } }) => test(name) || test(baseName(name)));
    if (found.length > 0) return found;
    throw new VoxtoolError('missing', `nothing in it matches ${glob}`, { hint: '"voxtool info" lists an archive.' });
  });
  const wanted = new Set(matches);
  return files.filter((file) => wanted.has(file));
}

function leadsOutside(file: string): VoxtoolError {
  return new VoxtoolError('conflict', 'a link leads from here out of the folder', { file, hint: 'Use another -o.' });
}
