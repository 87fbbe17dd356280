// Blood's VOXEL.DAT: no header, and for each tile an i16 that is the id of a KVX resource.
import { ByteReader } from '../../core/byte-reader.js';
import { ByteWriter } from '../../core/byte-writer.js';
import { VoxtoolError } from '../../core/errors.js';
import { PORT_FACTS } from '../../ports/index.js';

/** The id of a tile that has no voxel. */
export const NO_VOXEL = -1;

/** The tiles of the DOS game. NBlood reads a tile past the end of the file as id 0, so a new file covers them all. */
const BLOOD_TILES = PORT_FACTS.dos.tileLimit;
const MAX_ID = 32_767;

/** Each tile's voxel id. */
export function readVoxelDat(bytes: Uint8Array): Int16Array {
  const reader = new ByteReader(bytes, 'VOXEL.DAT');
  if (bytes.length % 2 !== 0) throw reader.damaged('it ends in the middle of an id (truncated?)');
  return new Int16Array(bytes.length / 2).map(() => reader.i16());
}

/** The bytes of a VOXEL.DAT. */
export function writeVoxelDat(ids: Int16Array): Uint8Array {
  const writer = new ByteWriter(2 * ids.length);
  for (const id of ids) writer.u16(id);
  return writer.finish();
}

/** The table `ids`, or a new one, with a voxel id for `tile`. It grows as needed, with no voxel for the other tiles. */
export function withVoxelId(ids: Int16Array | undefined, tile: number, id: number): Int16Array {
  if (!(Number.isInteger(id) && id >= NO_VOXEL && id <= MAX_ID)) {
    throw new VoxtoolError('limit', `a voxel id cannot be ${id}`, { hint: `Use 0 to ${MAX_ID}, or -1 for none.` });
  }
  const changed = new Int16Array(Math.max(ids?.length ?? BLOOD_TILES, tile + 1)).fill(NO_VOXEL);
  changed.set(ids ?? []);
  changed[tile] = id;
  return changed;
}
