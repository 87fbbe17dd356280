import { readKvx, writeKvx } from '../../src/formats/voxel/kvx.js';
import { checkFiles } from '../../src/mod/checks/index.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { absolutePath } from '../../src/node/disk/user-paths.js';
import { workspace } from './cli.js';
import { boxKvx } from './stand-in-game.js';

/** A sound model. */
export const BOX = boxKvx();

/** A KVX, by default a sound box, after `change` has had its way with the parsed file. */
export function changedKvx(change, bytes = BOX) {
  const kvx = readKvx(bytes.slice());
  change(kvx);
  return writeKvx(kvx);
}

/** Writes `files` to disk, and gives the lookup and the path of a name among them. */
export function onDisk(files) {
  const root = absolutePath(workspace(files).root);
  return { lookup: diskLookup(), root, at: (name) => `${root}/${name}` };
}

/** The findings for `options.path` (by default `pack`) among `files`, with paths from the top of those. */
export async function findingsIn(files, { path = 'pack', gameDir, usualGameDir, ...options } = {}) {
  const { lookup, root, at } = onDisk(files);
  const folders = { gameDir: gameDir && at(gameDir), usualGameDir: usualGameDir && at(usualGameDir) };
  const { findings } = await checkFiles([path].flat().map(at), lookup, { ...options, ...folders });
  return findings.map((found) => ({ ...found, file: found.file.slice(root.length + 1) }));
}

/** A finding in short: `error missing-file pack/blood.def:2`. */
export const brief = ({ severity, code, file, line }) => `${severity} ${code} ${file}${line ? `:${line}` : ''}`;

/** Like {@link findingsIn}, in short. */
export const faultsIn = async (files, options) => (await findingsIn(files, options)).map(brief);
