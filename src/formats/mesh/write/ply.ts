import { ByteWriter } from '../../../core/byte-writer.js';
import { EXPORT_MARK, type Quads } from './quads.js';

/** A binary PLY with a colour at each vertex, which is the kind that most programs read. */
export function writePly({ positions, indices, colours }: Quads): Uint8Array {
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    `comment ${EXPORT_MARK}`,
    `element vertex ${4 * indices.length}`,
    ...['x', 'y', 'z'].map((axis) => `property float ${axis}`),
    ...['red', 'green', 'blue'].map((part) => `property uchar ${part}`),
    `element face ${indices.length}`,
    'property list uchar int vertex_indices',
    'end_header\n',
  ];
  const writer = new ByteWriter().text(header.join('\n'));
  for (let vertex = 0; vertex < 4 * indices.length; vertex++) {
    for (let axis = 0; axis < 3; axis++) writer.f32(positions[3 * vertex + axis]);
    for (let part = 0; part < 3; part++) writer.u8(colours[3 * indices[vertex >> 2] + part]);
  }
  for (let quad = 0; quad < indices.length; quad++) {
    writer.u8(4);
    for (let corner = 0; corner < 4; corner++) writer.u32(4 * quad + corner);
  }
  return writer.finish();
}
