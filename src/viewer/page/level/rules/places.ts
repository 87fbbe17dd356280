// Finding places in a level: where to start, and where to put a model down.

import { type BuildMap, type MapSprite, SURFACE_BITS } from '../../../../core/build-map.js';
import { add, scale, subtract, type Vec3 } from '../../../../core/vec.js';
import { nearestOpenPoint } from '../../../../level/fit.js';
import { MAP_FRAME, toFileSpace, toLevelSpace } from '../../../../level/frame.js';
import type { CompiledLevel, Face } from '../../../../level/level.js';
import { type Hit, traceRay } from '../../../../level/trace.js';
import { grow } from '../../../../level/winding.js';
import { lookingAlong, type Viewpoint, viewDirection } from './camera.js';
import { TURN } from './clock.js';
import { viewpointOn } from './sight.js';

/** In level space, like the other distances here. */
const CLEARANCE = 12;
const REACH = 16_384;

const stopsWalker = (face: Face): boolean => face.solid;

/** Where the view starts. In a mesh it looks the way that is free for longest, or from behind along a leak's trail. */
export function startOf(level: CompiledLevel, map?: BuildMap): Viewpoint {
  const { start: eye, leak } = level;
  if (map) return { eye, angle: map.start.angle, pitch: 0 };
  if (leak)
    return viewpointOn(level, grow({ min: eye, max: eye }, CLEARANCE), lookingAlong(eye, subtract(eye, leak[1])).angle);
  const reach = (angle: number): number =>
    traceRay(level, eye, add(eye, scale(viewDirection({ angle, pitch: 0 }), REACH)))?.fraction ?? 0;
  const angles = Array.from({ length: 16 }, (_, step) => (step * TURN) / 16);
  return { eye, angle: angles.reduce((best, angle) => (reach(angle) > reach(best) ? angle : best)), pitch: 0 };
}

/**
 * A sprite on the floor where the gaze ends, facing back along it, or on the floor below that point. It takes the
 * light of its sector.
 */
export function spriteInView(level: CompiledLevel, viewpoint: Viewpoint, map?: BuildMap): MapSprite | undefined {
  const { eye, angle } = viewpoint;
  const hit = traceRay(level, eye, add(eye, scale(viewDirection(viewpoint), REACH)), stopsWalker);
  if (!hit || hit.face < 0) return undefined;
  const isFloor = hit.normal[1] > 0.5;
  const above = add(hit.point, scale(hit.normal, 2 * CLEARANCE));
  const ground = isFloor ? hit : groundUnder(level, above);
  if (!ground || ground.face < 0) return undefined;
  return { ...BARE_SPRITE, angle: angle + TURN / 2, ...placeOn(level, ground, map) };
}

/** A sprite that was put down in an earlier state of the level, on the floor that is there in this one. */
export function onFloor(level: CompiledLevel, sprite: MapSprite, map?: BuildMap): MapSprite {
  const above = nearestOpenPoint(level, add(toLevelSpace(MAP_FRAME, [sprite.x, sprite.y, sprite.z]), [0, 1, 0]));
  const ground = groundUnder(level, above);
  return ground && ground.face >= 0 ? { ...sprite, ...placeOn(level, ground, map) } : sprite;
}

/** The first thing to stand on below a point. */
export function groundUnder(level: CompiledLevel, point: Vec3): Hit | undefined {
  return traceRay(level, point, add(point, [0, -REACH, 0]), stopsWalker);
}

function placeOn(
  level: CompiledLevel,
  ground: Hit,
  map?: BuildMap,
): Pick<MapSprite, 'x' | 'y' | 'z' | 'sector' | 'shade'> {
  const { source } = level.faces[ground.face];
  const sector = 'sector' in source ? source.sector : -1;
  const [x, y, z] = toFileSpace(MAP_FRAME, ground.point);
  return { x, y, z, sector, shade: lightIn(map, sector) };
}

/** The games light a thing by the sky above it, or else by the floor. */
function lightIn(map: BuildMap | undefined, number: number): number {
  const sector = map?.sectors[number];
  if (!sector) return 0;
  return (sector.ceiling.stat & SURFACE_BITS.sky ? sector.ceiling : sector.floor).shade;
}

const BARE_SPRITE = {
  ...{ cstat: 0, picnum: -1, pal: 0, xRepeat: 64, yRepeat: 64, xOffset: 0, yOffset: 0, clipDistance: 0 },
  ...{ status: 0, owner: -1, xVelocity: 0, yVelocity: 0, zVelocity: 0, lotag: 0, hitag: 0, extra: -1 },
};
