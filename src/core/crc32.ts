let table: Int32Array | undefined;

/** The checksum of PNG, ZIP and Blood's maps, as an unsigned number. */
export function crc32(bytes: Uint8Array): number {
  table ??= new Int32Array(256).map((_, byte) => remainderOf(byte));
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = table[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

function remainderOf(byte: number): number {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
}
