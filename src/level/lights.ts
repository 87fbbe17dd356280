import type { LinearRgb } from '../core/colour.js';
import { add, clamp, magnitude, normalize, subtract, type Vec3, vec3 } from '../core/vec.js';
import type { CompiledLevel } from './level.js';
import { isOpen } from './queries.js';
import { traceRay } from './trace.js';

/** A lamp that shines every way, and fades to nothing at `reach`. */
export interface Lamp {
  position: Vec3;
  colour: LinearRgb;
  reach: number;
}

/** The static light of a level. A colour of 1 leaves a surface as bright as its texture. */
export interface Lighting {
  ambient: LinearRgb;
  /** It shines in through sky faces, from the way of the unit vector `towards`. */
  sun?: { towards: Vec3; colour: LinearRgb };
  lamps: Lamp[];
}

const AMBIENT: LinearRgb = [0.2, 0.21, 0.25];
const LAMP: LinearRgb = [1.15, 1.04, 0.85];
const SUN = { towards: normalize([0.5, 0.8, 0.33]), colour: [1.3, 1.2, 1] } as const;

/** Lamps that see each other are at least this many heights of their room apart, and shine twice as far. */
const SPACING = 2;
const [LEAST_SPACING, MOST_SPACING] = [192, 1024];

/** A leaf narrower than this is a crack or a ledge, and gets no lamp. */
const NARROWEST = 16;

/**
 * Neither maps nor meshes hold lights, so this lights a level as a mapper would begin to: a sun if there is a sky, and
 * under each roof a lamp wherever no other is near and in sight, the largest rooms first.
 */
export function chooseLighting(level: CompiledLevel): Lighting {
  const rooms = level.leaves
    .slice(0, level.openLeaves)
    .map(({ centre }, leaf) => ({
      centre,
      size: vec3((axis) => level.leafBounds[6 * leaf + 3 + axis] - level.leafBounds[6 * leaf + axis]),
    }))
    .filter(({ size }) => Math.min(...size) >= NARROWEST)
    .sort((a, b) => b.size[0] * b.size[1] * b.size[2] - a.size[0] * a.size[1] * a.size[2]);
  const lamps: Lamp[] = [];
  for (const { centre } of rooms) {
    const lamp = lampOver(level, centre);
    const serves = ({ position, reach }: Lamp): boolean =>
      magnitude(subtract(position, centre)) < reach / 2 && !traceRay(level, position, centre);
    if (lamp && !lamps.some(serves)) lamps.push(lamp);
  }
  const hasSky = level.faces.some(({ source }) => source.kind === 'sky');
  return { ambient: AMBIENT, sun: hasSky ? SUN : undefined, lamps };
}

/** A lamp two thirds of the way from the floor to the roof at a point, unless that is out of doors. */
function lampOver(level: CompiledLevel, point: Vec3): Lamp | undefined {
  const height = level.bounds.max[1] - level.bounds.min[1] + 1;
  const [roof, floor] = [height, -height].map((y) => traceRay(level, point, add(point, [0, y, 0])));
  if (!roof || !floor || roof.face < 0 || level.faces[roof.face].source.kind === 'sky') return undefined;
  const room = roof.point[1] - floor.point[1];
  const position = add(floor.point, [0, (2 * room) / 3, 0]);
  const spacing = clamp(SPACING * room, LEAST_SPACING, MOST_SPACING);
  return isOpen(level, position) ? { position, colour: LAMP, reach: 2 * spacing } : undefined;
}
