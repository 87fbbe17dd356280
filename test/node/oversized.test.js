import { appendFileSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadArt } from '../../src/assets/game-tiles.js';
import { readModel } from '../../src/assets/model-files.js';
import { loadPalette } from '../../src/assets/palette-source.js';
import { WORLD_FORMATS } from '../../src/assets/world-files.js';
import { ByteReader } from '../../src/core/byte-reader.js';
import { readWithinLimits } from '../../src/core/format.js';
import { partsReader } from '../../src/core/parts-reader.js';
import { MESH_FORMATS } from '../../src/formats/mesh/index.js';
import { VOXEL_FORMATS } from '../../src/formats/voxel/index.js';
import { makeModel } from '../../src/mod/build/make-model.js';
import { runCheckJob } from '../../src/mod/checks/job.js';
import { describeFile } from '../../src/node/describe/index.js';
import { FileStateReader, record } from '../../src/node/disk/dependencies.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { filesToPack } from '../../src/node/disk/pack-inputs.js';
import { readSourceTiles } from '../../src/operations/art/tile-sources.js';
import { convert } from '../../src/operations/convert/index.js';
import { inputFormats } from '../../src/operations/convert/voxel-input.js';
import { comparePair } from '../../src/operations/diff/index.js';
import { isUnchanged } from '../../src/operations/diff/pairs.js';
import { storedKvx } from '../../src/viewer/server/edit/places.js';
import { loadLevelAssets } from '../../src/viewer/server/level-assets/index.js';
import { voxelFilesOf } from '../../src/viewer/server/preview/files.js';
import { repository, workspace } from '../support/cli.js';
import { magicaFrames, magicaPair, OVERSIZED_FILES, writeOversized } from '../support/oversized.js';
import { bytesOf, u32 } from '../support/pictures.js';

const named = (name) => OVERSIZED_FILES.find((file) => file.name === name);

function written(file) {
  const folder = workspace();
  writeOversized(folder.root, file);
  return folder.path(file.path ?? file.name);
}

const LOADED = 'it would be loaded';

/** The disk, which fails where it would load a file, or give more than 10 MB of its parts. */
function sparingLookup() {
  const disk = diskLookup();
  let given = 0;
  const counted = (bytes) => {
    given += bytes.length;
    if (given > 10e6) throw new Error(LOADED);
    return bytes;
  };
  const read = (path, precheck) =>
    disk.read(path, ({ length, read: readPart }) => {
      const part = precheck?.({ length, read: (...range) => counted(readPart(...range)) });
      if (part) return part;
      throw new Error(LOADED);
    });
  return { ...disk, read };
}

/** The message with which `work` ends, given a file and a sparing lookup. */
async function refusal(file, work) {
  try {
    const { findings = [] } = (await work(written(file), sparingLookup())) ?? {};
    return findings[0]?.message ?? 'none';
  } catch (error) {
    return error.message;
  }
}

const reading = (formats) => (path, lookup) => readWithinLimits(formats, path, lookup);

test.each(OVERSIZED_FILES)('$what is refused before it is loaded', async (file) => {
  expect(await refusal(file, describeFile)).toContain(`voxtool's limit of ${file.limit}`);
});

test.each(OVERSIZED_FILES.filter(({ name }) => /obj|stl|3ds|md\d|c\.vox/.test(name)))(
  '$what that is cut short is left to its reader',
  async (file) => {
    expect(await refusal({ ...file, length: 2 ** 25 }, describeFile)).toBe(LOADED);
  },
);

const READERS = {
  convert: (path, lookup) => convert(path, lookup, {}),
  build: (source, lookup) => makeModel({ source, target: 'eduke32', options: {}, drawScale: 1 }, undefined, lookup),
  check: (path, lookup) => runCheckJob({ path }, lookup),
  diff: (path, lookup) => comparePair({ before: path, after: path }, {}, lookup),
  'art add': (path, lookup) => readSourceTiles(path, {}, lookup),
  '--palette': loadPalette,
  'a preview': (path, lookup) => voxelFilesOf({ path }, lookup, {}),
};

test.each(Object.keys(READERS))('%s loads neither a model past a limit nor a file of the wrong kind', async (name) => {
  expect(await refusal(named('a.kv6'), READERS[name])).toContain("voxtool's limit of 2,048");
  const film = { name: 'film.mp4', opening: '', length: 2e9 };
  expect(await refusal(film, READERS[name])).toMatch(/is not a|not a picture|holds no palette/);
});

test('nor do the readers of levels, tiles and models to edit', async () => {
  const mesh = named('a.obj');
  expect(await refusal(mesh, loadLevelAssets)).toContain("voxtool's limit of 500,000,000");
  expect(await refusal(mesh, loadArt)).toContain('ART');
  expect(await refusal(mesh, (path, lookup) => storedKvx({ path }, lookup))).toBe('none');
});

test('packs are compared without loading a model past a limit', async () => {
  const compare = (path, lookup) => isUnchanged({ before: path, after: path }, lookup);
  expect(await refusal(named('a.kvx'), compare)).toContain("voxtool's limit of 2,048");
});

test('a large file of the wrong kind gets the words that a small one gets', async () => {
  const words = await refusal(named('a.obj'), (path, lookup) => readModel(reading(VOXEL_FORMATS)(path, lookup), path));
  expect(() => readModel(bytesOf('v 0 0 0'), 'a.obj')).toThrow(words);
});

test.each([
  ['STL', MESH_FORMATS, bytesOf(new Uint8Array(80), u32(3e6)), 84 + 50 * 3e6],
  ['SLAB6 VOX', VOXEL_FORMATS, bytesOf(u32(500, 500, 500)), 12 + 500 ** 3 + 768],
])('a large %s is still told by its length, under any name', async (_, formats, opening, length) => {
  expect(await refusal({ name: 'a.bak', opening, length }, reading(formats))).toBe(LOADED);
});

test('a MagicaVoxel file is held to the limits of the frames that are taken, or of a world', async () => {
  const animation = { name: 'a.vox', ...magicaFrames(40e6, 16e6, 16e6, 16e6) };
  const taking = (options) => refusal(animation, reading(inputFormats(options)));
  expect(await taking({})).toContain('40,000,000 voxels');
  expect(await taking({ frames: '1-3' })).toContain('48,000,000 voxels');
  expect(await taking({ frames: '1-2' })).toBe(LOADED);
  const asWorld = (distance) => refusal({ name: 'a.vox', ...magicaPair(distance) }, reading(WORLD_FORMATS));
  expect(await asWorld(65_535)).toBe(LOADED);
  expect(await asWorld(65_536)).toContain("voxtool's limit of 65,536");
});

test('files that cannot fit into an archive are not read for it', async () => {
  const packing = (format, count) => (path, lookup) => filesToPack(Array(count).fill({ path }), { format }, lookup);
  expect(await refusal(named('a.obj'), packing('GRP', 2))).toContain("voxtool's limit of 2,147,483,647");
  expect(await refusal(named('a.obj'), packing('GRP', 1))).toBe(LOADED);
  expect(await refusal(named('a.obj'), packing('ZIP', 65_535))).toContain("voxtool's limit of 65,534");
});

test('a refused file is watched without being read', () => {
  const path = written(named('a.obj'));
  const { lookup, dependencies } = record(diskLookup());
  expect(() => readWithinLimits(MESH_FORMATS, path, lookup)).toThrow("voxtool's limit");
  const isAsItWas = () => new FileStateReader(sparingLookup()).confirms(dependencies());
  expect(isAsItWas()).toBe(true);
  appendFileSync(path, '\n');
  expect(isAsItWas()).toBe(false);
});

test('a file that is not loaded reads as one that is', () => {
  const bytes = new Uint8Array(readFileSync(repository('package-lock.json'))).subarray(0, 20_000).with(4100, 0);
  const file = { length: bytes.length, read: (offset, length) => bytes.slice(offset, offset + length) };
  const [whole, inParts] = [new ByteReader(bytes, 'X'), partsReader(file, 'X')].map((reader) => {
    const section = reader.skip(4090).section(9000);
    const values = [section.u32(), section.terminatedText(), section.bytes(5000), section.f64(), reader.i16()];
    expect(() => section.bytes(5000)).toThrow('5000 more bytes where 3981 remain');
    return [...values, reader.seek(1).text(3), section.remaining];
  });
  expect(inParts).toEqual(whole);
});
