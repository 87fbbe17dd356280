// Builds a project in memory, and reads its ZIPs with another reader than ours.

import { strFromU8, unzipSync } from 'fflate';
import { buildMod } from '../../src/mod/build/index.js';
import { readProject } from '../../src/mod/project/read.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';

/** The project at `path`: its mistakes and notes as `FILE:LINE: message`, and the files in each target's ZIP. */
export async function builtProject(path) {
  const lookup = diskLookup();
  const { project, mistakes: early } = readProject(path, lookup);
  const { targets = [], notes = [], mistakes = early } = project ? await buildMod(project, lookup) : {};
  const inShort = ({ file, line, message }) => `${file.split('/').at(-1)}:${line}: ${message}`;
  const zips = Object.fromEntries(
    targets.map(({ target, output }) => [target, output && unzipSync(output.files[0].bytes)]),
  );
  return {
    zips,
    outputs: Object.fromEntries(targets.map(({ target, output }) => [target, output])),
    mistakes: mistakes.map(inShort),
    notes: notes.map(inShort),
    /** The lines of a script in a target's ZIP, less the blank ones and the build's own heading. */
    lines: (target, name) =>
      strFromU8(zips[target][name])
        .split('\r\n')
        .filter((line) => line && !line.startsWith('// Written by')),
  };
}
