import type { CompiledLevel } from './level.js';
import { distanceTo } from './planes.js';
import { PolygonBuffer } from './polygon-buffer.js';

/** Scratch space for narrowing the frustum. A window is least x, least y, -greatest x and -greatest y on the screen. */
export interface PortalView {
  level: CompiledLevel;
  /** For each leaf, the window round all the ways in which it has been seen. */
  leafWindows: Float64Array;
  portalWindows: Float64Array;
  isProjected: Uint8Array;
  /** A ring of the leaves whose windows have grown. */
  queue: Int32Array;
  isQueued: Uint8Array;
  polygon: PolygonBuffer;
}

/** An eye this near a portal's plane may be standing in it, and then the portal narrows nothing. */
const IN_THE_DOORWAY = 0.01;

/** About a pixel, as the screen runs from -1 to 1. The rasterizer rounds corners by less. */
const MARGIN = 0.002;

/** Allocates what {@link narrowThroughPortals} needs. */
export function createPortalView(level: CompiledLevel): PortalView {
  const [leaves, portals] = [level.leaves.length, level.portals.length];
  return {
    level,
    leafWindows: new Float64Array(4 * leaves),
    portalWindows: new Float64Array(4 * portals),
    isProjected: new Uint8Array(portals),
    queue: new Int32Array(leaves + 1),
    isQueued: new Uint8Array(leaves),
    polygon: new PolygonBuffer(),
  };
}

/**
 * Clears `leafVisible` for each leaf that shows through no chain of portals from `home`. Each leaf keeps one window for
 * all the chains that reach it, so the work does not grow with their number.
 */
export function narrowThroughPortals(
  view: PortalView,
  home: number,
  eye: ArrayLike<number>,
  matrix: ArrayLike<number>,
  sides: Float64Array,
  leafVisible: Uint8Array,
): void {
  const { level, leafWindows, portalWindows, isProjected, queue, isQueued } = view;
  leafWindows.fill(Infinity).fill(-1, 4 * home, 4 * home + 4);
  isProjected.fill(0);
  queue[0] = home;
  for (let head = 0, tail = 1; head !== tail; head = (head + 1) % queue.length) {
    const leaf = queue[head];
    const { portals } = level.leaves[leaf];
    isQueued[leaf] = 0;
    for (let i = 0; i < portals.length; i++) {
      const portal = portals[i];
      const { plane, front, back } = level.portals[portal];
      const beyond = front === leaf ? back : front;
      if (!leafVisible[beyond]) continue;
      const distance = distanceTo(level.planes, front === leaf ? plane : plane ^ 1, eye[0], eye[1], eye[2]);
      if (distance < -IN_THE_DOORWAY) continue;
      if (distance < IN_THE_DOORWAY) portalWindows.fill(-1, 4 * portal, 4 * portal + 4);
      else if (!isProjected[portal]) project(view, portal, matrix, sides);
      if (!widen(view, leaf, portal, beyond) || isQueued[beyond]) continue;
      isQueued[beyond] = 1;
      queue[tail] = beyond;
      tail = (tail + 1) % queue.length;
    }
  }
  for (let leaf = 0; leaf < leafVisible.length; leaf++) if (leafWindows[4 * leaf] === Infinity) leafVisible[leaf] = 0;
}

/** Finds the window round the part of a portal that lies in the frustum. */
function project(view: PortalView, portal: number, m: ArrayLike<number>, sides: Float64Array): void {
  const { polygon, portalWindows: windows } = view;
  const { points: corners } = view.level.portals[portal];
  const at = 4 * portal;
  view.isProjected[portal] = 1;
  windows.fill(Infinity, at, at + 4);
  polygon.load(corners, 0, corners.length);
  for (let side = 0; side < 16; side += 4) if (!polygon.clip(sides, side, 0)) return;
  const { points, length } = polygon;
  for (let i = 0; i < length; i += 3) {
    const w = m[3] * points[i] + m[7] * points[i + 1] + m[11] * points[i + 2] + m[15];
    for (let k = 0; k < 2; k++) {
      const place = (m[k] * points[i] + m[4 + k] * points[i + 1] + m[8 + k] * points[i + 2] + m[12 + k]) / w;
      windows[at + k] = Math.min(windows[at + k], place - MARGIN);
      windows[at + 2 + k] = Math.min(windows[at + 2 + k], -place - MARGIN);
    }
  }
}

/** Adds what `leaf` shows of `portal` to the window of `beyond`. Returns whether that grew. */
function widen({ leafWindows, portalWindows }: PortalView, leaf: number, portal: number, beyond: number): boolean {
  for (let k = 0; k < 2; k++) {
    const least = Math.max(leafWindows[4 * leaf + k], portalWindows[4 * portal + k]);
    if (least > -Math.max(leafWindows[4 * leaf + 2 + k], portalWindows[4 * portal + 2 + k])) return false;
  }
  let grew = false;
  for (let k = 0; k < 4; k++) {
    const edge = Math.max(leafWindows[4 * leaf + k], portalWindows[4 * portal + k]);
    if (edge >= leafWindows[4 * beyond + k]) continue;
    leafWindows[4 * beyond + k] = edge;
    grew = true;
  }
  return grew;
}
