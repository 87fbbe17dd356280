// Builders of mesh files, byte by byte, and ways to ask what a loaded mesh shows.
import { ByteWriter } from '../../src/core/byte-writer.js';
import { lightToByte } from '../../src/core/colour.js';
import { joinPath } from '../../src/core/paths.js';
import { loadMesh } from '../../src/formats/mesh/index.js';
import { decodePng } from '../../src/node/disk/png.js';
import { memoryLookup } from './memory-lookup.js';

const pack =
  (type) =>
  (...values) =>
    values
      .flat(2)
      .reduce((writer, value) => writer[type](value), new ByteWriter())
      .finish();

/** Numbers, or arrays of them, as little-endian bytes. */
export const [u8, u16, u32, f32] = ['u8', 'u16', 'u32', 'f32'].map(pack);

/** Blocks of bytes, one after another. */
export const join = (...blocks) => new Uint8Array(Buffer.concat(blocks.flat().filter(Boolean)));

const field = (text, length = text.length + 1) => new ByteWriter().text(text, length).finish();

/** Where each block starts after a header, and where the last one ends. */
const offsetsOf = (header, blocks) => [...blocks, []].map((_, i) => header + join(blocks.slice(0, i)).length);

/** A triangle whose three corners and texture coordinates all differ. */
export const TRIANGLE = {
  points: [
    [0, 0, 0],
    [4, 0, 0],
    [0, 2, 1],
  ],
  uvs: [
    [0, 0],
    [1, 0],
    [0, 0.75],
  ],
  faces: [[0, 1, 2]],
};

/** A closed box, all of whose corners lie at `uv` on the skin. */
export function boxShape(min, max, uv = [0.5, 0.5]) {
  const points = Array.from({ length: 8 }, (_, i) => min.map((low, axis) => ((i >> axis) & 1 ? max[axis] : low)));
  const sides = ['0231', '4576', '0154', '2673', '0462', '1375'].map((side) => [...side].map(Number));
  return {
    points,
    uvs: points.map(() => uv),
    faces: sides.flatMap(([a, b, c, d]) => [
      [a, b, c],
      [a, c, d],
    ]),
  };
}

/** Shapes as one. */
export function mergeShapes(shapes) {
  const firstVertex = (place) => shapes.slice(0, place).flatMap(({ points }) => points).length;
  return {
    points: shapes.flatMap(({ points }) => points),
    uvs: shapes.flatMap(({ uvs }) => uvs),
    faces: shapes.flatMap(({ faces }, place) => faces.map((face) => face.map((i) => i + firstVertex(place)))),
  };
}

/** A TGA of one row of `[red, green, blue, alpha?]`. */
export function tga(...texels) {
  const header = join(u8(0, 0, 2, Array(9).fill(0)), u16(texels.length, 1), u8(32, 8));
  return join(header, u8(texels.map(([red, green, blue, alpha = 255]) => [blue, green, red, alpha])));
}

/** A 3DS chunk. */
export const chunk = (id, ...body) => join(u16(id), u32(join(...body).length + 6), ...body);

/** A 3DS map of kind `id`. */
export const map3ds = (id, file, ...settings) => chunk(id, chunk(0xa300, field(file)), ...settings);

/** A 3DS material, with a diffuse colour of bytes and a diffuse map where they are given. */
export const material3ds = (name, { rgb, skin } = {}, ...more) =>
  chunk(
    0xafff,
    chunk(0xa000, field(name)),
    rgb && chunk(0xa020, chunk(0x11, u8(rgb))),
    skin && map3ds(0xa200, skin),
    ...more,
  );

/** A 3DS object. `materials` maps a name to its face numbers, `axes` is twelve numbers, and `smoothing` one a face. */
export function object3ds(name, { points, uvs, faces }, { materials = {}, axes, hidden, smoothing } = {}) {
  const lists = Object.entries(materials).map(([key, list]) => chunk(0x4130, field(key), u16(list.length, list)));
  const mesh = [
    chunk(0x4110, u16(points.length), f32(points)),
    uvs && chunk(0x4140, u16(uvs.length), f32(uvs)),
    axes && chunk(0x4160, f32(axes)),
    chunk(
      0x4120,
      u16(
        faces.length,
        faces.map((face) => [...face, 0]),
      ),
      lists,
      smoothing && chunk(0x4150, u32(smoothing)),
    ),
  ];
  return chunk(0x4000, field(name), hidden && chunk(0x4010), chunk(0x4100, mesh));
}

/** A keyframer node. `turn` is an angle and an axis. Each key carries a tension, which readers must skip. */
export function node3ds(name, { kind = 0xb002, number, parent = -1, pivot, position, turn, scale } = {}) {
  const track = (id, value) => value && chunk(id, new Uint8Array(10), u32(1, 0), u16(1), f32(0.5, value));
  const header = [number !== undefined && chunk(0xb030, u16(number)), chunk(0xb010, field(name), u16(0, 0, parent))];
  const tracks = [track(0xb020, position), track(0xb021, turn), track(0xb022, scale)];
  return chunk(kind, header, pivot && chunk(0xb013, f32(pivot)), tracks);
}

/** A 3DS file of materials and objects, and of nodes. */
export const file3ds = (scene, nodes) =>
  chunk(0x4d4d, chunk(2, u32(3)), chunk(0x3d3d, scene), nodes && chunk(0xb000, nodes));

/** A 3DS file of one shape in one material. */
export const simple3ds = (look, shape = TRIANGLE, ...more) =>
  file3ds([material3ds('m', look, ...more), object3ds('o', shape, { materials: { m: [...shape.faces.keys()] } })]);

/** The text of an ASC object. `materials` has a name for each face. */
export function ascText({ points, uvs, faces }, materials = []) {
  const mapping = (i) => (uvs ? `  U:${uvs[i][0]}  V:${uvs[i][1]}` : '');
  const material = (i) => (materials[i] ? `\nMaterial:"${materials[i]}"\nSmoothing:  1, 2` : '');
  return [
    `Named object: "o"\nTri-mesh, Vertices: ${points.length}     Faces: ${faces.length}`,
    `${uvs ? 'Mapped\n' : ''}Vertex list:`,
    ...points.map(([x, y, z], i) => `Vertex ${i}:  X: ${x}     Y:${y}     Z:${z}${mapping(i)}`),
    'Face list:',
    ...faces.map(([a, b, c], i) => `Face ${i}:    A:${a} B:${b} C:${c} AB:1 BC:0 CA:1${material(i)}`),
    '',
  ].join('\n');
}

/** An MD2 of whole coordinates from −128 to 127. `frames` maps a name to points, and `gl` lists `[count, ...vertices]`. */
export function md2File({ points, uvs, faces }, { skins = [], frames = { still: points }, gl = [] } = {}) {
  const frame = ([name, moved]) =>
    join(f32(1, 1, 1, -128, -128, -128), field(name, 16), u8(moved.map((point) => [...point.map((v) => v + 128), 0])));
  const commands = gl.flatMap(([count, ...run]) => [u32(count), ...run.map((i) => join(f32(uvs[i]), u32(i)))]);
  const blocks = [
    join(skins.map((name) => field(name, 64))),
    u16(uvs.map(([u, v]) => [u * 64, v * 32])),
    u16(faces.map((face) => [...face, ...face])),
    join(Object.entries(frames).map(frame)),
    join(gl.length > 0 && [...commands, u32(0)]),
  ];
  const counts = [
    skins.length,
    points.length,
    uvs.length,
    faces.length,
    blocks[4].length / 4,
    Object.keys(frames).length,
  ];
  return join(field('IDP2', 4), u32(8, 64, 32, 40 + points.length * 4, counts, offsetsOf(68, blocks)), blocks);
}

/**
 * An MD3. A surface is a shape with a `name`, a `shader` and perhaps a `normal` of two bytes, or a function from a
 * frame to those. `move(point, frame)` animates it, and `tags` maps a name to `(frame) =>` an origin and three axes.
 */
export function md3File(surfaces, { frames = 1, move = (point) => point, tags = {} } = {}) {
  const each = (build) => join(Array.from({ length: frames }, (_, frame) => join(build(frame))));
  const surface = ({ name = 'body', shader = '', normal = [0, 0], points, uvs, faces }) => {
    const vertices = each((frame) =>
      points.map((point) => join(u16(move(point, frame).map((v) => v * 64)), u8(normal.call ? normal(frame) : normal))),
    );
    const blocks = [u32(faces), join(field(shader, 64), u32(0)), f32(uvs), vertices];
    return join(
      field('IDP3', 4),
      field(name, 64),
      u32(0, frames, 1, points.length, faces.length, offsetsOf(108, blocks)),
      blocks,
    );
  };
  const blocks = [
    each((frame) => [new Uint8Array(40), field(`frame${frame}`, 16)]),
    each((frame) => Object.entries(tags).flatMap(([name, place]) => [field(name, 64), f32(place(frame))])),
    join(surfaces.map(surface)),
  ];
  const counts = [frames, Object.keys(tags).length, surfaces.length, 0];
  return join(field('IDP3', 4), u32(15), field('model', 64), u32(0, counts, offsetsOf(108, blocks)), blocks);
}

/** The text of an OBJ's vertices and faces. */
export function objText({ points, uvs, faces }) {
  const lines = [...points.map((point) => `v ${point.join(' ')}`), ...uvs.map((uv) => `vt ${uv.join(' ')}`)];
  return `${[...lines, ...faces.map((face) => `f ${face.map((i) => `${i + 1}/${i + 1}`).join(' ')}`)].join('\n')}\n`;
}

/** A binary STL. `words` has the attribute of each face. */
export function stlFile({ points, faces }, { header = '', words = [] } = {}) {
  const triangles = faces.map((face, i) =>
    join(
      f32(
        [0, 0, 1],
        face.map((vertex) => points[vertex]),
      ),
      u16(words[i] ?? 0),
    ),
  );
  return join(field(header, 80), u32(faces.length), triangles);
}

/** A glTF's JSON and buffer. Its accessors are the shape's points, uvs and faces, and then `[type, values]` of `more`. */
export function gltfParts({ points, uvs, faces }, json = {}, more = []) {
  const data = [['VEC3', points], ['VEC2', uvs], ['SCALAR', faces.flat(), 5125], ...more];
  const blocks = data.map(([, values, type]) => ({ 5125: u32, 5121: u8 })[type]?.(values) ?? f32(values));
  const offsets = offsetsOf(0, blocks);
  const whole = {
    asset: { version: '2.0' },
    buffers: [{ byteLength: offsets.at(-1) }],
    bufferViews: blocks.map(({ length }, i) => ({ buffer: 0, byteOffset: offsets[i], byteLength: length })),
    accessors: data.map(([type, { length }, componentType = 5126, normalized], bufferView) => ({
      bufferView,
      type,
      count: length,
      componentType,
      normalized,
    })),
    meshes: [
      { primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, indices: 2, material: json.materials && 0 }] },
    ],
    nodes: [{ mesh: 0 }],
    scenes: [{ nodes: [0] }],
    ...json,
  };
  return { json: whole, buffer: join(blocks) };
}

/** A GLB of what {@link gltfParts} takes. */
export const glbFile = (...description) => glbOf(gltfParts(...description));

/** A GLB of a glTF's JSON and buffer. */
export function glbOf({ json, buffer }) {
  const text = JSON.stringify(json);
  const padded = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const chunks = join(u32(padded.length), field('JSON', 4), padded, u32(buffer.length), field('BIN', 4), buffer);
  return join(field('glTF', 4), u32(2, chunks.length + 12), chunks);
}

/** A player in `folder`: three boxes, of which the legs step along x and the torso along y, a unit a frame. */
export function playerFiles(folder) {
  const part = (name, half, height) => [{ name, ...boxShape([-half, -half, 0], [half, half, height]) }];
  const place = (origin) => [origin, [1, 0, 0], [0, 1, 0], [0, 0, 1]];
  const skins = Object.entries({ default: 'green', red: 'red' }).flatMap(([set, image]) =>
    Object.entries({ lower: 'l_legs', upper: 'u_torso', head: 'h_head' }).map(([model, surface]) => [
      `${folder}/${model}_${set}.skin`,
      `tag_torso,\r\n${surface},models/players/shared/${image}.tga\r\ntag_head\r\n`,
    ]),
  );
  // Frames 0 and 1 are the whole body's, 2 to 4 the torso's, and 5 to 8 the legs'.
  const rows = [
    ...Array(6).fill('0 2'),
    ...Array(5).fill('2 2'),
    '4 1',
    '4 1',
    ...Array(9).fill('5 3'),
    ...Array(3).fill('8 1'),
  ];
  return {
    [`${folder}/lower.md3`]: md3File(part('l_legs', 1, 8), {
      frames: 6,
      move: ([x, y, z], frame) => [x + frame, y, z],
      tags: { tag_torso: (frame) => place([frame, 0, 8]) },
    }),
    [`${folder}/upper.md3`]: md3File(part('u_torso', 3, 6), {
      frames: 5,
      move: ([x, y, z], frame) => [x, y + frame, z],
      tags: { tag_weapon: () => place([9, 9, 9]), 'tag_head.001': (frame) => place([0, frame, 6]) },
    }),
    [`${folder}/head.md3`]: md3File(part('h_head', 2, 2)),
    [`${folder}/animation.cfg`]: `// a player\nsex m\nheadoffset 0 0 0\n${rows.map((row) => `${row}\t0\t15`).join('\n')}`,
    [`${folder}/icon_default.tga`]: tga([0, 0, 255]),
    [joinPath(folder, '../shared/green.tga')]: tga([0, 255, 0]),
    [joinPath(folder, '../shared/red.tga')]: tga([255, 0, 0]),
    ...Object.fromEntries(skins),
  };
}

/** Loads the first of `files`, which maps paths to content, and adds its default pose as `mesh`. */
export async function load(files, options, path = Object.keys(files)[0]) {
  const asset = await loadMesh(
    path,
    memoryLookup(files, async (bytes) => decodePng(bytes)),
    options,
  );
  return { ...asset, mesh: asset.pose(asset.defaultFrame) };
}

/** An attribute of each corner of each triangle, rounded so that it can be compared. */
export function cornersOf(mesh, attribute = 'positions') {
  const width = attribute === 'uvs' ? 2 : 3;
  const round = (value) => Math.round(value * 1000) / 1000 + 0;
  return Array.from(mesh.triangles, (i) => Array.from(mesh[attribute].subarray(i * width, (i + 1) * width), round));
}

/** The colour of each triangle's material, in 8-bit sRGB. */
export const faceColours = ({ triangleMaterials, materials }) =>
  Array.from(triangleMaterials, (place) => materials[place].colour.map(lightToByte));

/** The first texel of each material's skin. */
export const skinColours = ({ materials }) => materials.map(({ skin }) => skin && [...skin.rgba.subarray(0, 3)]);
