import CRC32 from 'crc-32';

/** The checksum of PNG, ZIP and Blood's maps, as an unsigned number. */
export const crc32 = (bytes: Uint8Array): number => CRC32.buf(bytes) >>> 0;
