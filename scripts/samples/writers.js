// Just enough of four mesh formats to write the samples.
import { normalOf, triangulate, turn } from './shapes.js';

const pack = (Type) => (values) => Buffer.from(Type.from(values.flat(2)).buffer);
const [u8, i16, i32, f32] = [Uint8Array, Int16Array, Int32Array, Float32Array].map(pack);
const text = (name, length = name.length + 1) => Buffer.from(name.padEnd(length, '\0'), 'latin1');
const join = (...pieces) => Buffer.concat(pieces.flat());

/** Where each block starts after a header of `headerBytes`, and where the last one ends. */
function offsetsOf(headerBytes, blocks) {
  const offsets = [headerBytes];
  for (const { length } of blocks) offsets.push(offsets.at(-1) + length);
  return offsets;
}

/** Quake's models face +x, and their triangles run clockwise. */
function forQuake(part) {
  const { vertices, triangles } = triangulate(turn(part, 'z', 90));
  return { vertices, triangles: triangles.map((triangle) => triangle.toReversed()) };
}

/** The least and the greatest x, y and z. */
const boundsOf = (vertices) =>
  [Math.min, Math.max].map((pick) => [0, 1, 2].map((axis) => pick(...vertices.map((vertex) => vertex[axis]))));

/** A 3DS file of one object with one skin. */
export function write3ds(name, part, skinName) {
  const chunk = (id, ...body) => join(i16([id]), i32([6 + join(...body).length]), ...body);
  const list = (items, write) => [i16([items.length]), write(items)];
  const { vertices, triangles } = triangulate(part);
  const material = chunk(
    0xafff,
    chunk(0xa000, text(name)),
    chunk(0xa020, chunk(0x0011, u8([176, 128, 72]))),
    chunk(0xa200, chunk(0x0030, i16([100])), chunk(0xa300, text(skinName))),
  );
  const positions = vertices.map((vertex) => vertex.slice(0, 3));
  const uvs = vertices.map(([, , , u, v]) => [u, 1 - v]);
  const faces = triangles.map((triangle) => [...triangle, 7]);
  const group = chunk(0x4130, text(name), list([...triangles.keys()], i16));
  const mesh = chunk(
    0x4100,
    chunk(0x4110, list(positions, f32)),
    chunk(0x4140, list(uvs, f32)),
    chunk(0x4160, f32([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0])),
    chunk(0x4120, list(faces, i16), group),
  );
  const scene = chunk(0x3d3d, chunk(0x3d3e, i32([3])), material, chunk(0x4000, text(name), mesh));
  return chunk(0x4d4d, chunk(0x0002, i32([3])), scene);
}

/** An ASC file of `{ name, part, colourOf(normal) }` objects. The colours go into the names of the materials. */
export function writeAsc(objects) {
  const lines = objects.flatMap(({ name, part, colourOf }) => {
    const { vertices, triangles, polygons } = triangulate(part);
    const places = vertices.map((vertex) =>
      ['X', 'Y', 'Z'].map((axis, i) => `${axis}:${vertex[i].toFixed(2)}`).join(' '),
    );
    const numbers = new Map([...new Set(places)].map((place, number) => [place, number]));
    const faceLines = (triangle, face) => {
      const [a, b, c] = triangle.map((vertex) => numbers.get(places[vertex]));
      const [red, green, blue] = colourOf(normalOf(part[polygons[face]])).map(Math.round);
      return [`Face ${face}: A:${a} B:${b} C:${c} AB:1 BC:1 CA:1`, `Material:"r${red}g${green}b${blue}a0"`];
    };
    return [
      `Named object: "${name}"`,
      `Tri-mesh, Vertices: ${numbers.size} Faces: ${triangles.length}`,
      'Vertex list:',
      ...[...numbers].map(([place, number]) => `Vertex ${number}: ${place}`),
      'Face list:',
      ...triangles.flatMap(faceLines),
      '',
    ];
  });
  return Buffer.from(['Ambient light color: Red=0.3 Green=0.3 Blue=0.3', '', ...lines].join('\n'));
}

/** An MD2 file of `{ name, part }` frames, whose parts differ in their positions alone. */
export function writeMd2(frames, skinName, [width, height]) {
  const poses = frames.map(({ part }) => forQuake(part));
  const [{ vertices, triangles }] = poses;
  // One grid for all frames keeps the parts that stand still from trembling.
  const [low, high] = boundsOf(poses.flatMap((pose) => pose.vertices));
  const steps = low.map((least, axis) => (high[axis] - least) / 255);
  const squeeze = (vertex) => [...steps.map((step, axis) => Math.round((vertex[axis] - low[axis]) / step)), 0];
  const stored = frames.map(({ name }, i) =>
    join(f32([steps, low]), text(name, 16), u8(poses[i].vertices.map(squeeze))),
  );
  const blocks = [
    text(skinName, 64),
    i16(vertices.map(([, , , u, v]) => [Math.round(u * width), Math.round(v * height)])),
    i16(triangles.map((triangle) => [triangle, triangle])),
    join(stored),
    i32([0]),
  ];
  const counts = [1, vertices.length, vertices.length, triangles.length, 1, frames.length];
  return join(text('IDP2', 4), i32([8, width, height, stored[0].length, counts, offsetsOf(68, blocks)]), blocks);
}

/** An MD3 file of one frame and of `{ name, part, skinName }` surfaces. */
export function writeMd3(name, surfaces) {
  const [low, high] = boundsOf(surfaces.flatMap(({ part }) => forQuake(part).vertices));
  const radius = Math.ceil(Math.hypot(...low.map((least, axis) => Math.max(-least, high[axis]))));
  const blocks = [join(f32([low, high, 0, 0, 0, radius]), text('stand', 16)), join(), join(surfaces.map(md3Surface))];
  return join(
    text('IDP3', 4),
    i32([15]),
    text(name, 64),
    i32([0, 1, 0, surfaces.length, 0, offsetsOf(108, blocks)]),
    blocks,
  );
}

function md3Surface({ name, part, skinName }) {
  const { vertices, triangles } = forQuake(part);
  const blocks = [
    i32(triangles),
    join(text(skinName, 64), i32([0])),
    f32(vertices.map((vertex) => vertex.slice(3))),
    i16(vertices.map((vertex) => [...vertex.slice(0, 3).map((value) => Math.round(64 * value)), 0])),
  ];
  const counts = [1, 1, vertices.length, triangles.length];
  return join(text('IDP3', 4), text(name, 64), i32([0, counts, offsetsOf(108, blocks)]), blocks);
}
