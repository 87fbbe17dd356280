import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readModel, writeModel } from '../../src/assets/model-files.js';
import { ByteWriter } from '../../src/core/byte-writer.js';
import { findFormat } from '../../src/core/format.js';
import { isKvx } from '../../src/formats/voxel/kvx.js';
import { isSlab6Vox } from '../../src/formats/voxel/slab6-vox.js';
import { checkModel } from '../../src/mod/checks/model.js';
import { DESCRIBERS } from '../../src/node/describe/index.js';
import { modelOf, voxelsOf } from '../support/models.js';

const nameOf = (bytes, path) => findFormat(DESCRIBERS, bytes, path)?.name;
const words = (...values) => values.reduce((writer, value) => writer.u32(value), new ByteWriter());

describe('a thin KVX', () => {
  const plates = [2, 3].flatMap((depth) =>
    Array.from({ length: 120 }, (_, rows) => modelOf([1, depth, rows + 1], (_x, y, z) => y + z)),
  );
  const ambiguous = plates.filter((model) => isSlab6Vox(writeModel(model, { format: 'kvx' })));

  test.each(['sign.kvx', 'SIGNA', ''])('of the length of a SLAB6 VOX is a KVX when named "%s"', (path) => {
    expect(ambiguous.length).toBeGreaterThan(0);
    for (const model of ambiguous) {
      const bytes = writeModel(model, { format: 'kvx' });

      expect(voxelsOf(readModel(bytes, path).model)).toEqual(voxelsOf(model));
      expect(checkModel(bytes, path, { strict: true })).toEqual([]);
      expect(nameOf(bytes, path)).toBe('KVX');
    }
  });
});

test('a small model is read in the format in which it was written', () => {
  const sizes = fc.tuple(...[3, 5, 60].map((max) => fc.integer({ min: 1, max })));
  const formats = fc.constantFrom('kvx', 'kv6', 'vox', 'slab6-vox');
  const property = fc.property(sizes, formats, fc.nat(254), (size, format, index) => {
    const bytes = writeModel(
      modelOf(size, () => index),
      { format },
    );

    expect(readModel(bytes)).toMatchObject({ format, model: { size } });
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

describe('the extension settles a tie', () => {
  test('for a SLAB6 VOX whose first voxels spell the header of a KVX', () => {
    const bytes = words(40, 1, 1, 1, 0, 0, 0, 12).zeros(20).bytes(new Uint8Array(768).fill(9)).finish();

    expect(isKvx(bytes)).toBe(true);
    expect(readModel(bytes, 'rod.vox')).toMatchObject({ format: 'slab6-vox', model: { size: [40, 1, 1] } });
  });

  test('for an ART file of the length of a SLAB6 VOX', () => {
    const bytes = words(1, 12, 11, 11).u16(24).u16(37).u32(0).zeros(888).finish();

    expect(isSlab6Vox(bytes)).toBe(true);
    expect(nameOf(bytes, 'tiles000.art')).toBe('ART');
  });

  test('for a binary STL whose comment starts like a MagicaVoxel file', () => {
    const bytes = new ByteWriter()
      .bytes(Buffer.from('VOX export'.padEnd(80)))
      .u32(1)
      .zeros(50)
      .finish();

    expect(nameOf(bytes, 'part.stl')).toBe('STL');
  });

  test('for a bare palette that starts like a PCX, and not against a JASC palette of its length', () => {
    const bare = new ByteWriter()
      .bytes(Uint8Array.of(10, 0, 0, 8))
      .zeros(764)
      .finish();

    expect(nameOf(bare, 'game.pal')).toBe('PAL');
    expect(nameOf(Buffer.from('JASC-PAL\n0100\n1\n1 2 3\n'.padEnd(768)), 'game.pal')).toBe('JASC palette');
  });
});
