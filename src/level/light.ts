import { add, clamp, dot, magnitude, scale, subtract, type Vec3 } from '../core/vec.js';
import { type Atlas, type Chart, layOut, PADDING, uvsOf } from './atlas.js';
import type { CompiledLevel, Face, Winding } from './level.js';
import type { Lamp, Lighting } from './lights.js';
import { distanceTo, normalOf, type Plane, planeAt } from './planes.js';
import { leafAt, leafSees, leavesInBox } from './queries.js';
import { traceRay } from './trace.js';
import { boundsOf, boxesMeet, centreOf, cornersOf, edgePlanes, grow } from './winding.js';

/** The light on every face, in one picture. */
export interface Lightmap {
  width: number;
  height: number;
  /** A texel multiplies the sRGB colour of a surface by its bytes over 128. */
  rgba: Uint8Array;
  /** For each face, u and v for each corner. v is 0 at the first row. Skies and seals get a neutral texel. */
  uvs: Float32Array[];
  /** The same for the back of each face. It differs only where a mesh has air on both sides. */
  backUvs: Float32Array[];
}

/** A side of a face that light can fall on. */
interface Side {
  face: number;
  points: Winding;
  normal: Vec3;
}

/** Samples lie this far off their face and inside its edges, clear of the walls that it meets. */
const LIFT = 0.25;

/** The share of a lamp's light that a surface gets even at a grazing angle, in place of the light that bounces. */
const WRAP = 0.4;

const NEUTRAL = 128;

/** Traces the light of each lamp and of the sun to samples on every face. `onProgress` counts sides of faces. */
export function bakeLightmap(
  level: CompiledLevel,
  lighting: Lighting,
  onProgress?: (done: number, total: number) => void,
): Lightmap {
  const sides = level.faces.flatMap((face, number) => sidesOf(level, face, number));
  const unlit = { points: [0, 0, 0], normal: [0, 1, 0] as Vec3 };
  const atlas = layOut([...sides, unlit]);
  const rgba = new Uint8Array(4 * atlas.width * atlas.height).map((_, i) => (i % 4 === 3 ? 255 : NEUTRAL));
  const neutral = uvsOf(atlas, atlas.charts[sides.length], unlit.points);
  const uvs: Float32Array[] = [];
  const backUvs = level.faces.map(
    ({ points }): Float32Array => Float32Array.from({ length: (2 * points.length) / 3 }, (_, i) => neutral[i % 2]),
  );
  const lampLeaves = lighting.lamps.map(({ position }) => leafAt(level, position));

  sides.forEach((side, i) => {
    const box = grow(boundsOf([side.points]), LIFT);
    const leaves = leavesInBox(level, box);
    const lamps = lighting.lamps.filter(
      ({ position, reach }, lamp) =>
        boxesMeet(box, grow({ min: position, max: position }, reach)) &&
        leaves.some((leaf) => leafSees(level, lampLeaves[lamp], leaf)),
    );
    const place = sampler(level, side, atlas.charts[i], atlas.step);
    paint(rgba, atlas, atlas.charts[i], (u, v) => lightAt(level, { ...lighting, lamps }, place(u, v), side.normal));
    backUvs[side.face] = uvsOf(atlas, atlas.charts[i], side.points);
    uvs[side.face] ??= backUvs[side.face];
    onProgress?.(i + 1, sides.length);
  });
  return {
    width: atlas.width,
    height: atlas.height,
    rgba,
    uvs: backUvs.map((back, face) => uvs[face] ?? back),
    backUvs,
  };
}

/** The front of a face, its back, or both in that order. */
function sidesOf(level: CompiledLevel, { points, plane, source }: Face, face: number): Side[] {
  if (source.kind === 'sky' || source.kind === 'seal') return [];
  const [front, back] = [plane, plane ^ 1].map((side) => ({
    face,
    points,
    normal: normalOf(planeAt(level.planes, side)),
  }));
  if (!level.twoSided) return [front];
  const centre = centreOf(points);
  const probes = [centre, ...cornersOf(points).map((corner) => add(scale(corner, 0.9), scale(centre, 0.1)))];
  const inAir = [front, back].filter(({ normal }) =>
    probes.some((probe) => leafAt(level, add(probe, scale(normal, LIFT + level.epsilon))) >= 0),
  );
  return inAir.length > 0 ? inAir : [front];
}

/** Makes a function that places a chart's samples. One that is off the face, or in rock, is pulled towards the centre. */
function sampler(level: CompiledLevel, side: Side, chart: Chart, step: number): (column: number, row: number) => Vec3 {
  const { points, normal } = side;
  const centre = add(centreOf(points), scale(normal, LIFT + level.epsilon));
  const edges = edgePlanes(points, normalOf(planeAt(level.planes, level.faces[side.face].plane)), -LIFT);
  const [across, up] = chart.axes;
  const base = scale(normal, dot(centre, normal));
  return (column, row) => {
    const onGrid = add(scale(across, (chart.first[0] + column) * step), scale(up, (chart.first[1] + row) * step));
    // Straight in over each edge first, so that the faces on either side of it sample nearly the same place.
    let near = add(base, onGrid);
    for (const edge of edges) near = add(near, scale(normalOf(edge), Math.max(0, -distanceTo(edge, 0, ...near))));
    for (let share = shareInside(edges, centre, near); share > 0; share -= 1 / 8) {
      const point = add(centre, scale(subtract(near, centre), share));
      if (leafAt(level, point) >= 0) return point;
    }
    return centre;
  };
}

/** How much of the way from `centre` to `point` lies inside the edges. */
function shareInside(edges: Plane[], centre: Vec3, point: Vec3): number {
  return edges.reduce((share, edge) => {
    const [here, there] = [distanceTo(edge, 0, ...centre), distanceTo(edge, 0, ...point)];
    return there < -LIFT / 2 && there < here ? Math.min(share, (here + LIFT / 2) / (here - there)) : share;
  }, 1);
}

function lightAt(level: CompiledLevel, { ambient, sun, lamps }: Lighting, point: Vec3, normal: Vec3): Vec3 {
  // Ambient light differs a little by direction, or a room in shadow would have no corners.
  let light = scale(ambient, 1 + 0.4 * normal[1] - 0.3 * Math.abs(normal[2]));
  for (const lamp of lamps) light = add(light, scale(lamp.colour, shareOfLamp(level, lamp, point, normal)));
  if (!sun) return light;
  const far = magnitude(subtract(level.bounds.max, level.bounds.min)) + 1;
  const seesSky = (way: Vec3): boolean =>
    level.faces[traceRay(level, point, add(point, scale(way, far)))?.face ?? -1]?.source.kind === 'sky';
  // The sky's own glow keeps the shade out of doors lighter than a cellar.
  if (normal[1] > -0.5 && seesSky([0, 1, 0])) light = add(light, ambient);
  const cosine = dot(normal, sun.towards);
  return cosine > 0 && seesSky(sun.towards) ? add(light, scale(sun.colour, cosine)) : light;
}

function shareOfLamp(level: CompiledLevel, { position, reach }: Lamp, point: Vec3, normal: Vec3): number {
  const toLamp = subtract(position, point);
  const [distance, height] = [magnitude(toLamp), dot(toLamp, normal)];
  if (distance >= reach || height <= 0 || traceRay(level, point, position)) return 0;
  return (1 - distance / reach) ** 2 * (WRAP + ((1 - WRAP) * height) / distance);
}

/** Writes a chart's samples, and repeats those at its edge into the padding. */
function paint(rgba: Uint8Array, { width }: Atlas, chart: Chart, lightOf: (column: number, row: number) => Vec3): void {
  const { columns, rows } = chart;
  const samples = new Uint8ClampedArray(3 * columns * rows);
  for (let i = 0; i < columns * rows; i++) {
    const light = lightOf(i % columns, Math.floor(i / columns));
    for (let k = 0; k < 3; k++) samples[3 * i + k] = NEUTRAL * light[k] ** (1 / 2.2);
  }
  const within = (value: number, count: number): number => clamp(value, 0, count - 1);
  for (let row = -PADDING; row < rows + PADDING; row++) {
    for (let column = -PADDING; column < columns + PADDING; column++) {
      const sample = 3 * (within(row, rows) * columns + within(column, columns));
      for (let k = 0; k < 3; k++) rgba[4 * ((chart.y + row) * width + chart.x + column) + k] = samples[sample + k];
    }
  }
}
