import { lightToByte } from '../../src/core/colour.js';
import { cellPosition, voxelAt } from '../../src/core/voxel-model.js';

/** Axes in which a mesh's x, y and z are the grid's. */
const GRID_AXES = { up: '-z', front: 'y' };
const SQUARE_UVS = [0, 0, 1, 0, 1, 1, 0, 1];
const WHITE = {};

/** A part of a mesh from four corners, with the whole skin on it. */
export const quad = (corners, material = WHITE) => ({
  points: corners,
  uvs: SQUARE_UVS,
  indices: [0, 1, 2, 0, 2, 3],
  material,
});

/** The six sides of a box, in the order of the cull bits. */
export function box(min, max, material) {
  return [0, 1, 2].flatMap((axis) =>
    [min, max].map((side) => {
      const [u, v] = [0, 1, 2].filter((other) => other !== axis);
      const corner = (a, b) => side.with(u, a[u]).with(v, b[v]);
      return quad([corner(min, min), corner(max, min), corner(max, max), corner(min, max)], material);
    }),
  );
}

/** A ball of `2 * rings²` quads around the origin. */
export function ball(radius, rings, material) {
  const at = (ring, step) => {
    const [tilt, turn] = [ring, step].map((count) => (Math.PI * count) / rings);
    return [Math.sin(tilt) * Math.cos(turn), Math.sin(tilt) * Math.sin(turn), Math.cos(tilt)].map((v) => v * radius);
  };
  return Array.from({ length: 2 * rings * rings }, (_, i) => {
    const [ring, step] = [i % rings, Math.floor(i / rings)];
    return quad([at(ring, step), at(ring, step + 1), at(ring + 1, step + 1), at(ring + 1, step)], material);
  });
}

const onHills = ([x, z]) => [x, 128 + 60 * Math.sin(x / 170) * Math.cos(z / 230) + 25 * Math.sin((x + 2 * z) / 130), z];

/** Rolling hills of `side²` quads, y up, in a closed box that is 2,048 wide and 512 tall. */
export function terrain(side) {
  const at = (column, row) => onHills([(2048 * column) / side, (2048 * row) / side]);
  const ground = Array.from({ length: side * side }, (_, i) => {
    const [column, row] = [i % side, Math.floor(i / side)];
    return quad([at(column, row), at(column, row + 1), at(column + 1, row + 1), at(column + 1, row)]);
  });
  return [...ground, ...box([0, 0, 0], [2048, 512, 2048])];
}

/** The same hills and box with as many triangles, which join random points by Delaunay's rule. */
export function irregularTerrain(side, random) {
  const step = 2048 / side;
  const rim = Array.from({ length: side }, (_, i) => [
    [i * step, 0],
    [2048, i * step],
    [2048 - i * step, 2048],
    [0, 2048 - i * step],
  ]);
  const inner = Array.from({ length: (side - 1) ** 2 }, () => [2048 * random(), 2048 * random()]);
  const ground = delaunay(rim[0], [...rim.slice(1).flat(), ...inner]);
  const parts = ground.map((corners) => ({
    ...quad(corners.map(onHills)),
    uvs: [0, 0, 0, 0, 0, 0],
    indices: [0, 2, 1],
  }));
  return [...parts, ...box([0, 0, 0], [2048, 512, 2048])];
}

/** Bowyer and Watson's method: each point takes the place of the triangles whose circles hold it. */
function delaunay([a, b, c, d], points) {
  let triangles = [circumscribed(a, b, c), circumscribed(a, c, d)];
  for (const point of points) {
    const holds = ({ x, z, radiusSquared }) => (point[0] - x) ** 2 + (point[1] - z) ** 2 < radiusSquared;
    const edges = triangles.filter(holds).flatMap(({ corners }) => corners.map((to, i) => [corners.at(i - 1), to]));
    const outline = edges.filter(([from, to]) => !edges.some((other) => other[0] === to && other[1] === from));
    const fan = outline.map(([from, to]) => circumscribed(from, to, point));
    triangles = triangles.filter((old) => !holds(old)).concat(fan.filter(({ x, z }) => Number.isFinite(x + z)));
  }
  return triangles.map(({ corners }) => corners);
}

function circumscribed(...corners) {
  const [[ax, az], ...others] = corners;
  const [[bx, bz], [cx, cz]] = others.map(([x, z]) => [x - ax, z - az]);
  const [bb, cc, twice] = [bx * bx + bz * bz, cx * cx + cz * cz, 2 * (bx * cz - bz * cx)];
  const [x, z] = [(cz * bb - bz * cc) / twice, (bx * cc - cx * bb) / twice];
  return { corners, x: ax + x, z: az + z, radiusSquared: x * x + z * z };
}

/** The parts turned by these angles about x, then y, then z. */
export function turned(parts, angles) {
  const turn = (point, angle, axis) => {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return point.with(u, cos * point[u] - sin * point[v]).with(v, sin * point[u] + cos * point[v]);
  };
  return parts.map((part) => ({ ...part, points: part.points.map((point) => angles.reduce(turn, point)) }));
}

/** A `Mesh` of parts. */
export function meshOf(parts, axes = GRID_AXES) {
  const materials = [...new Set(parts.map(({ material }) => material))];
  let vertices = 0;
  const triangles = parts.flatMap(({ points, indices }) => {
    vertices += points.length;
    return indices.map((index) => index + vertices - points.length);
  });
  return {
    axes,
    positions: Float32Array.from(parts.flatMap(({ points }) => points.flat())),
    uvs: Float32Array.from(parts.flatMap(({ uvs }) => uvs)),
    triangles: Uint32Array.from(triangles),
    triangleMaterials: Uint16Array.from(
      parts.flatMap(({ indices, material }) => Array(indices.length / 3).fill(materials.indexOf(material))),
    ),
    materials: materials.map((material) => ({ name: '', colour: [1, 1, 1], ...material })),
  };
}

const WRAPS = ['repeat', 'clamp', 'mirror'];

/** Loose triangles of every size, some without area, on skins of odd sizes that they run far past. */
export function soup(random, most = 30) {
  const below = (limit) => Math.floor(random() * limit);
  const materials = Array.from({ length: 3 }, () => ({
    skin: below(4) ? skinOf(1 + below(70), 1 + below(70), () => [0, 1, 2, 3].map(() => below(256))) : undefined,
    wrap: [WRAPS[below(3)], WRAPS[below(3)]],
    alphaCutoff: below(3) ? undefined : 0.3,
  }));
  const parts = Array.from({ length: 1 + below(most) }, () => {
    const [centre, reach, tiles] = [[random(), random(), random()], 10 ** -below(4), 10 ** below(6)];
    const points = [0, 1, 2].map(() => centre.map((middle) => middle + reach * (below(3) ? random() : 0)));
    const uvs = Array.from({ length: 6 }, () => tiles * (random() - 0.5));
    return { points, uvs, indices: [0, 1, 2], material: materials[below(3)] };
  });
  return meshOf([...parts, ...box([0, 0, 0], [0.3, 0.3, 1])]);
}

/** A `Bitmap` from `rgbaAt(x, y)`. Alpha may be left out. */
export function skinOf(width, height, rgbaAt) {
  const rgba = new Uint8Array(4 * width * height).fill(255);
  for (let i = 0; i < width * height; i++) rgba.set(rgbaAt(i % width, Math.floor(i / width)), 4 * i);
  return { width, height, rgba };
}

/** Each voxel of a model as `{ at: [x, y, z], rgb }`, in 8-bit sRGB. */
export function colouredVoxels({ size, cells, colours }) {
  return Array.from(cells, (cell, i) => ({
    at: cellPosition(size, cell),
    rgb: [...colours.subarray(3 * i, 3 * i + 3)].map(lightToByte),
  }));
}

/** The text of an OBJ file of parts, without materials. */
export function objOf(parts) {
  const { positions, triangles } = meshOf(parts);
  const triples = (values) =>
    Array.from({ length: values.length / 3 }, (_, i) => values.slice(3 * i, 3 * i + 3).join(' '));
  const corners = triangles.map((vertex) => vertex + 1);
  return [...triples(positions).map((xyz) => `v ${xyz}`), ...triples(corners).map((abc) => `f ${abc}`)].join('\n');
}

/** The `normals`, `occlusion` or `emission` of the voxel at x, y, z. */
export function detailAt(model, kind, ...at) {
  const width = kind === 'occlusion' ? 1 : 3;
  const start = width * voxelAt(model, ...at);
  return [...model.surface[kind].subarray(start, start + width)];
}
