// What is drawn to explain a level: its portals, the frozen camera, and the trail of a leak.

import {
  BufferGeometry,
  CurvePath,
  Float32BufferAttribute,
  GreaterDepth,
  Group,
  Line,
  LineBasicMaterial,
  LineCurve3,
  LineSegments,
  type MaterialParameters,
  Mesh,
  MeshBasicMaterial,
  type PerspectiveCamera,
  TubeGeometry,
  Vector3,
} from 'three';
import type { Vec3 } from '../../../../core/vec.js';
import type { Culler } from '../../../../level/cull.js';
import type { CompiledLevel } from '../../../../level/level.js';
import { cornersOf } from '../../../../level/winding.js';

const [PORTAL_COLOUR, CAMERA_COLOUR, LEAK_COLOUR] = [0x4fd6ff, 0xffc040, 0xff3030];
const GUIDE_ORDER = 3e6;

/** How far the frozen camera's pyramid reaches, and how thick the trail is, in level space. */
const [PYRAMID_DEPTH, TRAIL_RADIUS] = [96, 1];

/** The guides of one level. Where something hides them, they show faintly through it. */
export class Guides {
  readonly group = new Group();
  private readonly level: CompiledLevel;
  private readonly portals = new BufferGeometry();
  private readonly pyramid = new BufferGeometry();

  constructor(level: CompiledLevel) {
    this.level = level;
    const tube = level.leak && tubeAlong(level.leak);
    for (const isHidden of [false, true]) {
      const look = (color: number, whenHidden: number): MaterialParameters & { color: number } => ({
        color,
        transparent: true,
        depthWrite: false,
        ...(isHidden ? { opacity: whenHidden, depthFunc: GreaterDepth } : { opacity: 0.8 }),
      });
      this.group.add(
        new LineSegments(this.portals, new LineBasicMaterial(look(PORTAL_COLOUR, 0.12))),
        new LineSegments(this.pyramid, new LineBasicMaterial(look(CAMERA_COLOUR, 0.5))),
      );
      if (!tube) continue;
      // From afar the tube is thinner than a pixel, so a line runs down its middle.
      const line = new BufferGeometry().setFromPoints(tube.parameters.path.getPoints());
      this.group.add(
        new Mesh(tube, new MeshBasicMaterial(look(LEAK_COLOUR, 0.4))),
        new Line(line, new LineBasicMaterial(look(LEAK_COLOUR, 0.6))),
      );
    }
    for (const guide of this.group.children) Object.assign(guide, { frustumCulled: false, renderOrder: GUIDE_ORDER });
  }

  /** Outlines the portals between the leaves that `culler` has left, and the view of `frozen`, where they are given. */
  show(culler?: Culler, frozen?: PerspectiveCamera): void {
    const open = culler
      ? this.level.portals.filter(({ front, back }) => culler.leafVisible[front] && culler.leafVisible[back])
      : [];
    setLines(
      this.portals,
      open.flatMap(({ points }) => edgesOf(cornersOf(points))),
    );
    setLines(this.pyramid, frozen ? pyramidOf(frozen) : []);
    for (const guide of this.group.children as Mesh[]) guide.visible = guide.geometry.drawRange.count > 0;
  }

  /** Frees the graphics card's copies. */
  dispose(): void {
    for (const { geometry, material } of this.group.children as Mesh<BufferGeometry, MeshBasicMaterial>[]) {
      geometry.dispose();
      material.dispose();
    }
  }
}

const edgesOf = (corners: Vec3[]): Vec3[] =>
  corners.flatMap((corner, i) => [corner, corners[(i + 1) % corners.length]]);

function setLines(geometry: BufferGeometry, ends: Vec3[]): void {
  if (ends.length === 0 && geometry.getAttribute('position')?.count === 0) return;
  geometry.dispose();
  geometry.setAttribute('position', new Float32BufferAttribute(ends.flat(), 3));
  geometry.setDrawRange(0, ends.length);
}

function pyramidOf(camera: PerspectiveCamera): Vec3[] {
  const top = PYRAMID_DEPTH * Math.tan((camera.fov * Math.PI) / 360);
  const corner = (x: number, y: number): Vec3 =>
    camera.localToWorld(new Vector3(x * top * camera.aspect, y * top, -PYRAMID_DEPTH)).toArray();
  const base = [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
  return [...edgesOf(base), ...base.flatMap((end): Vec3[] => [camera.position.toArray(), end])];
}

function tubeAlong(trail: Vec3[]): TubeGeometry {
  const points = trail.map((point) => new Vector3(...point));
  const path = new CurvePath<Vector3>();
  path.curves = points.slice(1).map((end, i) => new LineCurve3(points[i], end));
  return new TubeGeometry(path, 32 * points.length, TRAIL_RADIUS, 6);
}
