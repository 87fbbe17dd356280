import type { BuildMap } from '../../core/build-map.js';
import { ByteReader } from '../../core/byte-reader.js';
import { ByteWriter } from '../../core/byte-writer.js';
import { VoxtoolError } from '../../core/errors.js';
import type { Format } from '../../core/format.js';
import { isBloodMap, readBloodMap } from './map-blood.js';
import { checkMap } from './map-check.js';
import { type MapRecord, SECTOR, SPRITE, START, WALL } from './map-records.js';

const VERSIONS = [7, 8, 9];

/** Build's maps and Blood's. */
export const MAP_FORMAT: Format = {
  name: 'MAP',
  extensions: ['map'],
  sniff: (bytes) => isBloodMap(bytes) || isWholeBuildMap(bytes),
};

/** Reads a map of version 7 to 9, or one of Blood's. A fault in its structure is named by sector or wall. */
export function readMap(bytes: Uint8Array): BuildMap {
  const map = isBloodMap(bytes) ? readBloodMap(bytes) : readBuildMap(bytes);
  checkMap(map);
  return map;
}

/** Writes a map in Build's own format, whichever it came from. */
export function writeMap(map: BuildMap): Uint8Array {
  const writer = new ByteWriter().u32(map.version);
  const writeAll = <T>(record: MapRecord<T>, values: T[]): void => {
    writer.u16(values.length);
    for (const value of values) record.write(writer, value);
  };
  START.write(writer, map.start);
  writeAll(SECTOR, map.sectors);
  writeAll(WALL, map.walls);
  writeAll(SPRITE, map.sprites);
  return writer.finish();
}

/** i32 version, the start, then sectors, walls and sprites, each after a u16 count. */
function readBuildMap(bytes: Uint8Array): BuildMap {
  const reader = new ByteReader(bytes, 'map');
  const version = reader.i32();
  if (!VERSIONS.includes(version)) throw unsupported(version);
  const readAll = <T>(record: MapRecord<T>): T[] =>
    Array.from({ length: reader.checkCount(reader.u16(), record) }, () => record.read(reader));
  return {
    version,
    start: START.read(reader),
    sectors: readAll(SECTOR),
    walls: readAll(WALL),
    sprites: readAll(SPRITE),
  };
}

function unsupported(version: number): VoxtoolError {
  const isVersion = version > 0 && version < 100;
  return new VoxtoolError('unsupported', isVersion ? `map version ${version} is not supported` : 'not a Build map', {
    hint: "voxtool reads Build maps of versions 7 to 9, and Blood's. Mapster32 saves older maps as version 7.",
  });
}

/** The format has no signature, so its three counts must account for every byte. */
function isWholeBuildMap(bytes: Uint8Array): boolean {
  if (!VERSIONS.includes(bytes[0]) || bytes[1] || bytes[2] || bytes[3]) return false;
  let at = 4 + START.bytesEach;
  for (const { bytesEach } of [SECTOR, WALL, SPRITE]) at += 2 + bytesEach * (bytes[at] | (bytes[at + 1] << 8));
  return at === bytes.length;
}
