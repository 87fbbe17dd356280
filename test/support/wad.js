import { ByteWriter } from '../../src/core/byte-writer.js';
import { bytesOf } from './archives.js';

/** A PWAD of `lumps`, each a bare name or `[name, text or bytes]`. */
export function wadOf(...lumps) {
  const [body, directory] = [new ByteWriter(), new ByteWriter()];
  for (const lump of lumps) {
    const [name, content = ''] = typeof lump === 'string' ? [lump] : lump;
    const bytes = typeof content === 'string' ? bytesOf(content) : content;
    directory.u32(12 + body.length);
    directory.u32(bytes.length).text(name, 8);
    body.bytes(bytes);
  }
  const header = new ByteWriter().text('PWAD').u32(lumps.length);
  header.u32(12 + body.length);
  return header.bytes(body.finish()).bytes(directory.finish()).finish();
}
