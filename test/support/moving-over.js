import { writeFileSync } from 'node:fs';
import { strFromU8 } from 'fflate';
import { parse } from 'smol-toml';
import { draftProject } from '../../src/node/build/init.js';
import { onDisk } from './packs.js';
import { builtProject } from './projects.js';

/** Runs `init` on `source` among `files`, and builds the project. */
export async function initAndBuild(files, source = '', options = {}) {
  const { lookup, at } = onDisk(files);
  const warnings = [];
  const listener = { warn: (message) => warnings.push(message), note() {} };
  const { file } = await draftProject(at(source), { options, lookup, listener, findFlat: () => [] });
  writeFileSync(file.path, file.bytes);
  const text = strFromU8(file.bytes);
  return { text, toml: parse(text), warnings, ...(await builtProject(file.path)) };
}
