import type { BuildMap, Tags } from '../../core/build-map.js';
import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { crc32 } from '../../core/crc32.js';
import { VoxtoolError } from '../../core/errors.js';
import { type MapRecord, SECTOR, SPRITE, START, WALL } from './map-records.js';

const FORMAT = 'Blood map';
const HEADER_BYTES = 37;
const HEADER_KEY = 0x4d;
const MARKER_AT = 22;
const MOST_SKY_BITS = 8;

/** Whether the bytes start as one of Blood's maps does. */
export const isBloodMap = (bytes: Uint8Array): boolean => hasSignature(bytes, 'BLM\x1a');

/**
 * Blood's map: signature, version, two headers, the sky's panels, Build's records and a CRC-32. Each part is ciphered
 * with a key of its own. A record whose `extra` is positive is followed by the game's own data, which is skipped.
 */
export function readBloodMap(bytes: Uint8Array): BuildMap {
  const file = new ByteReader(bytes, FORMAT).skip(4);
  checkVersion(file.u16());
  const stored = file.bytes(HEADER_BYTES);
  const isClear = ['\0\0\0\0', 'Matt', 'ttaM'].some((marker) => hasSignature(stored, marker, MARKER_AT));
  const header = isClear ? new ByteReader(stored, FORMAT) : decipher(stored, HEADER_KEY);
  const start = START.read(header);
  const [skyBits, visibility] = [header.u16(), header.i32()];
  const revision = header.skip(5).i32();
  const [sectorCount, wallCount, spriteCount] = [header.u16(), header.u16(), header.u16()];

  const sizes = decipher(file.bytes(128), wallCount).skip(64);
  const [spriteExtra, wallExtra, sectorExtra] = [sizes.i32(), sizes.i32(), sizes.i32()];
  if (skyBits > MOST_SKY_BITS) throw file.damaged(`its sky has 2^${skyBits} panels`);
  const sky = decipher(file.bytes(2 << skyBits), 2 << skyBits);
  const skyOffsets = Array.from({ length: 1 << skyBits }, () => sky.i16());

  const readAll = <T extends Tags>(record: MapRecord<T>, count: number, key: number, extraBytes: number): T[] =>
    Array.from({ length: file.checkCount(count, record) }, () => {
      const value = record.read(decipher(file.bytes(record.bytesEach), key));
      if (value.extra > 0) file.skip(extraBytes);
      return value;
    });
  const sectors = readAll(SECTOR, sectorCount, revision * SECTOR.bytesEach, sectorExtra);
  // The walls' key does come from the size of a sector.
  const walls = readAll(WALL, wallCount, (revision * SECTOR.bytesEach) | HEADER_KEY, wallExtra);
  const sprites = readAll(SPRITE, spriteCount, (revision * SPRITE.bytesEach) | HEADER_KEY, spriteExtra);

  const checksum = file.seek(Math.max(file.position, bytes.length - 4)).u32();
  if (checksum !== crc32(bytes.subarray(0, -4))) throw file.damaged('its checksum is wrong');
  return { version: 7, start, sectors, walls, sprites, blood: { visibility, skyOffsets } };
}

function checkVersion(version: number): void {
  if (version >> 8 === 7) return;
  throw new VoxtoolError('unsupported', `Blood map version ${version >> 8}.${version & 255} is not supported`, {
    hint: 'Open it in a current Blood editor, such as XMAPEDIT, and save it again.',
  });
}

function decipher(bytes: Uint8Array, key: number): ByteReader {
  return new ByteReader(
    Uint8Array.from(bytes, (byte, i) => byte ^ (key + i)),
    FORMAT,
  );
}
