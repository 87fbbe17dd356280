import type { ByteReader } from '../../core/byte-reader.js';

/** A piece of a 3DS file: u16 id, u32 length with these six bytes, then data, further chunks, or both. */
export interface Chunk {
  id: number;
  body: ByteReader;
}

/** The chunks from the reader's position to its end. */
export function readChunks(reader: ByteReader): Chunk[] {
  const chunks: Chunk[] = [];
  while (reader.remaining >= 6) chunks.push({ id: reader.u16(), body: reader.section(reader.u32() - 6) });
  return chunks;
}

/** The body of the first chunk with this id. */
export function firstChunk(chunks: Chunk[], id: number): ByteReader | undefined {
  return chunks.find((chunk) => chunk.id === id)?.body;
}

/** The bodies of all chunks with this id. */
export function allChunks(chunks: Chunk[], id: number): ByteReader[] {
  return chunks.filter((chunk) => chunk.id === id).map(({ body }) => body);
}

/** The chunks inside the first chunk with this id. There are none if it is absent. */
export function chunksIn(chunks: Chunk[], id: number): Chunk[] {
  const body = firstChunk(chunks, id);
  return body ? readChunks(body) : [];
}
