import { blame, VoxtoolError } from '../../core/errors.js';
import { safePath } from '../../core/file-names.js';
import { baseName, withoutExtension } from '../../core/paths.js';
import { formatSize } from '../../core/vec.js';
import type { DiskLookup } from '../../node/disk/disk-lookup.js';
import { absolutePath, shownLike, shownPath } from '../../node/disk/user-paths.js';
import { chosenPalette } from '../arguments/chosen-palette.js';
import type { RawCommand } from '../arguments/command.js';
import { saverFor } from '../batch/save.js';
import { parsePoly2Vox } from './poly2vox/arguments.js';
import { convertAsPoly2Vox } from './poly2vox/convert.js';
import { findMesh, mountArchives } from './poly2vox/files.js';
import { asPoly2VoxFlag, withArchiveHint } from './poly2vox/wording.js';

/** `voxtool poly2vox`. */
export default {
  operands: 'INPUT [OUTPUT] [FLAG...]',
  about: `The output is a KVX, KV6, SLAB6 VOX or VXL by its extension, and a KV6 beside the input if none is named.
A mesh fills a VXL, whatever /v and /s say. Flags start with / or -, and their values are joined to them:

  /v#       voxels along the longest side (128)
  /s#       a fixed scale, in POLY2VOX's units
  /f#       the frame; /n# and /r# blend it towards another
  /l1       take the nearest texel, and do not average
  /m1       write one mip, and not five
  /c, /cm   put the pivot at the centre of the box, or of the mass
  /t FILE   the skin
  /p FILE   the palette
  /z FILE   look for files in this ZIP too

/y and /kd are what voxtool always does. /y2, /w, /x, /b and the other /k are refused.`,
  examples: [
    ['poly2vox bike bike.kvx /v128', 'find bike.3ds, bike.md2 or the like, and write bike.kvx'],
    ['poly2vox trooper.md2 t0.kvx /s.115 /f0 /ppalette.dat', "one frame at a fixed scale, in the game's palette"],
  ],
  async runRaw(call) {
    call.terminal.spelling = asPoly2VoxFlag;
    const job = parsePoly2Vox(call.operands, (arg) => namesPath(arg, call.lookup));
    const archives = job.archives.map((name) => existingArchive(name, call.lookup));
    const lookup = mountArchives(call.lookup, absolutePath('.'), archives);
    const input = findMesh(absolutePath(job.input), lookup);
    const archive = call.lookup.archiveAround(input);
    const texture = job.texture && (lookup.find(absolutePath(job.texture)) ?? job.texture);
    const palette = await chosenPalette({ options: job, lookup });

    const result = await convertAsPoly2Vox(input, lookup, { ...job, texture }, palette).catch((error: unknown) => {
      throw blame(withArchiveHint(error), input);
    });
    const output = absolutePath(job.output ?? `${withoutExtension(archive ? safePath(baseName(input)) : input)}.kv6`);
    const saver = saverFor({ ...call, options: job }, { inputs: [archive ?? input] });
    await saver.save([{ path: output, bytes: result.bytes }]);

    for (const note of result.notes) call.terminal.note(note, input);
    if (result.hasOwnPalette) call.terminal.advise('Build games draw with their own palette: give theirs with /p');
    const names = [
      archive ? shownPath(input) : shownLike(job.input, input),
      shownLike(job.output ?? job.input, output),
    ];
    call.terminal.result(undefined, `${names.join(' → ')}: ${formatSize(result.models[0].model.size)}`);
  },
} satisfies RawCommand;

/** `/tmp/new.kvx` does not exist yet, but it is no `/t` flag either, as its first folder does. */
function namesPath(arg: string, lookup: DiskLookup): boolean {
  const firstFolder = /^\/+[^/]+(?=\/)/.exec(arg)?.[0];
  if (firstFolder !== undefined && lookup.isFolder(absolutePath(firstFolder))) return true;
  const found = lookup.find(absolutePath(arg));
  return found !== undefined && !lookup.isFolder(found);
}

function existingArchive(name: string, lookup: DiskLookup): string {
  const path = lookup.find(absolutePath(name));
  if (path !== undefined && lookup.archive(path)) return path;
  throw new VoxtoolError('missing', 'there is no such archive', { file: name, hint: 'Give /z a ZIP or PK3 file.' });
}
