import { checkBitmapSize } from '../core/bitmap.js';
import { dot, type Vec3, vec3 } from '../core/vec.js';
import type { VoxelModel } from '../core/voxel-model.js';

/** From where a model is seen. The view is orthographic. */
export interface View {
  /** In degrees from the front. 90 shows the +x side, as adding 512 to a sprite's angle does. */
  yaw: number;
  /** In degrees above the level. */
  pitch?: number;
  /** Pixels to the voxel. */
  scale: number;
}

/** The yaw of each view of a rotation set. Blood's go round the other way. */
export const yawOfStep = (step: number, order: 'build' | 'blood' | 'doom'): number =>
  (order === 'blood' ? -45 : 45) * step;

/** A picture's size, and where in it the model's pivot lies, in pixels from the top left corner. */
export interface Canvas {
  width: number;
  height: number;
  pivot: readonly [number, number];
}

/** What each pixel shows, row by row. */
export interface Rendering {
  /** The voxel's place in the model's `cells`, or -1 for none. */
  voxels: Int32Array;
  /** The axis along which the face that is seen points. */
  faces: Uint8Array;
}

/** The rectangle that a model covers, in pixels from its pivot. */
export interface Extent {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Rays pass this many voxels before the middle of their pixel, so that none runs exactly between two voxels. */
const NUDGE = 1e-4;

/** Finds the nearest voxel behind the middle of each pixel. At a scale below 1, parts thinner than a pixel survive. */
export function renderModel(model: VoxelModel, view: View, { width, height, pivot }: Canvas): Rendering {
  checkBitmapSize(width, height);
  const { scale } = view;
  const { right, down, forward } = viewAxes(view);
  const [reachX, reachY] = [scale * halfWidth(right), scale * halfWidth(down)];
  const voxels = new Int32Array(width * height).fill(-1);
  const faces = new Uint8Array(voxels.length);
  const depths = new Float32Array(voxels.length).fill(Number.POSITIVE_INFINITY);

  /** Cuts a pixel's ray, `across` and `below` voxels from a voxel's middle, with the three slabs of that voxel. */
  function trace(pixel: number, voxel: number, across: number, below: number, depth: number): void {
    let enter = Number.NEGATIVE_INFINITY;
    let leave = Number.POSITIVE_INFINITY;
    let face = 0;
    for (let axis = 0; axis < 3; axis++) {
      const start = across * right[axis] + below * down[axis];
      if (forward[axis] === 0) {
        if (Math.abs(start) > 0.5) return;
        continue;
      }
      const middle = -start / forward[axis];
      const half = 0.5 / Math.abs(forward[axis]);
      if (middle - half > enter) {
        enter = middle - half;
        face = axis;
      }
      leave = Math.min(leave, middle + half);
    }
    if (enter > leave || depth + enter >= depths[pixel]) return;
    depths[pixel] = depth + enter;
    voxels[pixel] = voxel;
    faces[pixel] = face;
  }

  forEachProjected(model, view, (voxel, fromPivotX, fromPivotY, depth) => {
    const x = pivot[0] + fromPivotX;
    const y = pivot[1] + fromPivotY;
    const lastColumn = Math.min(width - 1, Math.floor(x + reachX));
    const lastRow = Math.min(height - 1, Math.floor(y + reachY));
    for (let row = Math.max(0, Math.floor(y - reachY)); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.floor(x - reachX)); column <= lastColumn; column++) {
        trace(row * width + column, voxel, (column + 0.5 - x) / scale - NUDGE, (row + 0.5 - y) / scale - NUDGE, depth);
      }
    }
    if (scale >= 1 || x < 0 || y < 0 || x >= width || y >= height) return;
    // A voxel that no ray meets still fills its pixel, until a ray finds something there.
    const pixel = Math.floor(y) * width + Math.floor(x);
    if (depths[pixel] === Number.POSITIVE_INFINITY) voxels[pixel] = voxel;
  });
  return { voxels, faces };
}

/** The rectangle that holds a model's voxels in all of `views`. The model must have some. */
export function extentOf(model: VoxelModel, views: readonly View[]): Extent {
  const far = Number.POSITIVE_INFINITY;
  const extent = { left: far, right: -far, top: far, bottom: -far };
  for (const view of views) {
    const { right, down } = viewAxes(view);
    const [reachX, reachY] = [view.scale * halfWidth(right), view.scale * halfWidth(down)];
    forEachProjected(model, view, (_, x, y) => {
      extent.left = Math.min(extent.left, x - reachX);
      extent.right = Math.max(extent.right, x + reachX);
      extent.top = Math.min(extent.top, y - reachY);
      extent.bottom = Math.max(extent.bottom, y + reachY);
    });
  }
  return extent;
}

/** The same for several models, with their pivots together. */
export function extentOfAll(models: readonly VoxelModel[], view: View): Extent {
  const extents = models.map((model) => extentOf(model, [view]));
  const all = (edge: keyof Extent): number[] => extents.map((extent) => extent[edge]);
  const [left, top] = [Math.min(...all('left')), Math.min(...all('top'))];
  return { left, top, right: Math.max(...all('right')), bottom: Math.max(...all('bottom')) };
}

/** The smallest canvas that holds an extent. */
export function canvasAround({ left, right, top, bottom }: Extent): Canvas {
  return { width: Math.ceil(right - left), height: Math.ceil(bottom - top), pivot: [-left, -top] };
}

/** Visits the middle of each voxel: in pixels right of and below the pivot, and in voxels behind it. */
function forEachProjected(
  { size, pivot, cells }: VoxelModel,
  view: View,
  visit: (voxel: number, x: number, y: number, depth: number) => void,
): void {
  const { right, down, forward } = viewAxes(view);
  const place: [number, number, number] = [0, 0, 0];
  for (let voxel = 0; voxel < cells.length; voxel++) {
    const column = Math.floor(cells[voxel] / size[2]);
    place[0] = Math.floor(column / size[1]) + 0.5 - pivot[0];
    place[1] = (column % size[1]) + 0.5 - pivot[1];
    place[2] = (cells[voxel] % size[2]) + 0.5 - pivot[2];
    visit(voxel, view.scale * dot(place, right), view.scale * dot(place, down), dot(place, forward));
  }
}

/** The picture's directions in the model's axes. They are exact at quarter turns. */
function viewAxes({ yaw, pitch = 0 }: View): Record<'right' | 'down' | 'forward', Vec3> {
  const sine = (degrees: number): number => Math.round(1e12 * Math.sin((degrees * Math.PI) / 180)) / 1e12;
  const [sin, cos, dip, level] = [yaw, yaw + 90, pitch, pitch + 90].map(sine);
  const away = [-sin, -cos, 0];
  return {
    right: [cos, -sin, 0],
    down: vec3((axis) => (axis < 2 ? -dip * away[axis] : level)),
    forward: vec3((axis) => (axis < 2 ? level * away[axis] : dip)),
  };
}

/** Half of what a voxel covers along a direction. */
function halfWidth([x, y, z]: Vec3): number {
  return (Math.abs(x) + Math.abs(y) + Math.abs(z)) / 2;
}
