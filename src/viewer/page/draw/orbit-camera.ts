import {
  type Camera,
  MathUtils,
  MOUSE,
  OrthographicCamera,
  PerspectiveCamera,
  type Ray,
  Raycaster,
  Vector2,
  Vector3,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Stage } from './stage.js';

/** The directions in which the camera can be put, from the model. The side is the +x side. */
export const SIDES = { corner: [0.56, 0.36, 1], front: [0, 0, 1], side: [1, 0, 0], top: [0, 1, 1e-6] } as const;

/** A place from which to look. */
export type Side = keyof typeof SIDES;

/** The places for the camera, in the order of their keys 1 to 4. */
export const CAMERA_SIDES: readonly (readonly [Side, string])[] = [
  ['corner', 'Corner'],
  ['front', 'Front'],
  ['side', 'Side'],
  ['top', 'Top'],
];

/** In degrees, from top to bottom. */
const FIELD_OF_VIEW = 28;
const SLOPE = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));

/** The angle from the vertical within which the camera is overhead. */
const OVERHEAD = MathUtils.degToRad(15);

/** The share of the free part of the picture that a model's box fills. */
const FILL = 0.94;

/** The CSS pixels that controls cover at the top and the bottom of the picture. */
export type Margins = readonly [top: number, bottom: number];

/** What a camera is to take in: a box's width and depth, and its lowest and highest points. */
export interface Extent {
  wide: number;
  deep: number;
  low: number;
  high: number;
  /** The length of the row of figures, which turns with the camera. */
  across: number;
  /** Whether there are several in it. */
  isRow?: boolean;
}

/** The corners of the box that a camera takes in. */
export function cornersOf({ wide, deep, low, high }: Extent): Vector3[] {
  return [low, high].flatMap((y) =>
    [-wide, wide].flatMap((x) => [-deep, deep].map((z) => new Vector3(x / 2, y, z / 2))),
  );
}

/** A camera that circles a point. Its orthographic twin shows that point at the same size. */
export class OrbitCamera {
  isOrthographic = false;
  private readonly perspective = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly orthographic = new OrthographicCamera();
  private readonly controls: OrbitControls;
  private readonly stage: Stage;
  private diameter = 1;
  private framed = { target: new Vector3(), distance: 0 };

  /** `surface` takes the drags and the wheel. Where tools take the left button, the right one turns and the middle one pans. */
  constructor(stage: Stage, surface: HTMLElement, { leavesLeftButton = false } = {}) {
    this.stage = stage;
    this.perspective.position.set(...SIDES.corner);
    this.controls = new OrbitControls(this.perspective, surface);
    if (leavesLeftButton) {
      this.controls.mouseButtons = { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.PAN, RIGHT: MOUSE.ROTATE };
      this.controls.zoomToCursor = true;
    }
    this.controls.addEventListener('change', () => stage.requestDraw());
  }

  /** From the camera to the point that it circles. */
  get distance(): number {
    return this.controls.getDistance();
  }

  /** The picture's right, which is always level. */
  get right(): Vector3 {
    const angle = this.controls.getAzimuthalAngle();
    return new Vector3(Math.cos(angle), 0, -Math.sin(angle));
  }

  /** Whether it looks down so steeply that whatever stands upright is seen edge on. */
  get isOverhead(): boolean {
    return this.controls.getPolarAngle() < OVERHEAD;
  }

  /** Whether the user has zoomed or panned since {@link frame}. Turning does not count. */
  get isAimedByHand(): boolean {
    const { target, distance } = this.framed;
    return target.distanceTo(this.controls.target) + Math.abs(distance - this.distance) > distance / 1000;
  }

  /** Takes in all of `extent` between the margins, from `side` or else from where it looks now. */
  frame(extent: Extent, [top, bottom]: Margins, side?: Side | Vector3): void {
    const { target } = this.controls;
    const from = typeof side === 'string' ? new Vector3(...SIDES[side]) : side;
    const away = (from?.clone() ?? this.perspective.position.clone().sub(target)).normalize();
    const right = new Vector3(away.z, 0, -away.x).normalize();
    const up = away.clone().cross(right);
    const middle = new Vector3(0, (extent.low + extent.high) / 2, 0);
    const ends = extent.isRow ? [right.clone().multiplyScalar(extent.across / 2)] : [];
    const points = [...cornersOf(extent).map((corner) => corner.sub(middle)), ...ends];

    // Each point is in the picture from some distance on. A slope is the tangent of half the angle that is free.
    const { x, y } = this.stage.size;
    const [slopeAcross, slopeDown] = [x, Math.max(y - top - bottom, y / 2)].map((room) => (FILL * SLOPE * room) / y);
    const distanceFor = (point: Vector3): number =>
      point.dot(away) + Math.max(Math.abs(point.dot(right)) / slopeAcross, Math.abs(point.dot(up)) / slopeDown);
    const distance = Math.max(...points.map(distanceFor));
    target.copy(middle).addScaledVector(up, (distance * SLOPE * (top - bottom)) / y);
    this.perspective.position.copy(target).addScaledVector(away, distance);
    this.diameter = Math.hypot(extent.across, extent.high - extent.low);
    this.controls.minDistance = this.diameter / 20;
    this.controls.maxDistance = this.diameter * 40;
    this.controls.update();
    this.framed = { target: target.clone(), distance };
  }

  /** The three.js camera to draw with. */
  current(): Camera {
    const { distance, diameter, perspective, orthographic } = this;
    const aspect = this.stage.size.x / this.stage.size.y;
    const [top, far] = [distance * SLOPE, distance + 20 * diameter];
    Object.assign(perspective, { aspect, near: distance / 20, far });
    Object.assign(orthographic, { top, bottom: -top, left: -top * aspect, right: top * aspect, near: -diameter, far });
    orthographic.position.copy(perspective.position);
    orthographic.quaternion.copy(perspective.quaternion);
    const camera = this.isOrthographic ? orthographic : perspective;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }

  /** Where a point of the scene is in the picture, in CSS pixels. */
  toScreen(point: Vector3): Vector2 {
    const { x, y } = point.clone().project(this.current());
    return new Vector2((1 + x) / 2, (1 - y) / 2).multiply(this.stage.size);
  }

  /** The ray through a CSS pixel of the picture. */
  rayThrough(x: number, y: number): Ray {
    const caster = new Raycaster();
    const { size } = this.stage;
    caster.setFromCamera(new Vector2((2 * x) / size.x - 1, 1 - (2 * y) / size.y), this.current());
    // An orthographic camera sees what is behind it too.
    return this.isOrthographic ? caster.ray.recast(-this.diameter) : caster.ray;
  }
}
