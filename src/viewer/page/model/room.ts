// What surrounds the models: a ruled floor, and the studio with its lights, shadows and fog.

import {
  BufferGeometry,
  CircleGeometry,
  Color,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  type Scene,
  ShaderMaterial,
  Vector3,
} from 'three';
import { BACKDROP } from '../draw/stage.js';

/** As `--warning` in layout.css. */
const WARNING = '#ecc45c';

/** The floor lies this many voxels low, so that it does not flicker through a model that stands on it. */
const CLEARANCE = 0.03;

/** A line every 8 voxels, fading outwards. It dims what has sunk into it, and does not hide it. */
const ruledFloor = (): ShaderMaterial =>
  new ShaderMaterial({
    uniforms: { reach: { value: 1 } },
    transparent: true,
    depthWrite: false,
    vertexShader: `
      varying vec2 vPlace;
      void main() {
        vPlace = position.xz;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      uniform float reach;
      varying vec2 vPlace;
      void main() {
        vec2 cell = vPlace * reach / 8.0;
        vec2 pixels = abs(fract(cell - 0.5) - 0.5) / fwidth(cell);
        float line = 1.0 - min(min(pixels.x, pixels.y), 1.0);
        float fade = 1.0 - smoothstep(0.35, 1.0, length(vPlace));
        gl_FragColor = vec4(mix(vec3(0.25, 0.265, 0.305), vec3(0.35, 0.37, 0.42), line), 0.8 * fade);
      }`,
  });

/** Where the room is, and how large. */
export interface RoomPlan {
  /** Where the sprite meets the floor. */
  origin: Vector3;
  /** How far the floor reaches from there, in voxels. */
  reach: number;
  /** From there up to the bottom of a model that floats, in voxels. */
  gap: number;
  /** A voxel's width. */
  width: number;
  isStudio: boolean;
  /** From the camera to the models. */
  distance: number;
}

/** The surroundings of a scene. */
export class Room {
  private readonly disc = new CircleGeometry(1, 48).rotateX(-Math.PI / 2);
  private readonly floor = new Mesh(this.disc, ruledFloor());
  /** The floor's axes, which still show where it is when it is seen edge on. */
  private readonly axes = new LineSegments(
    new BufferGeometry().setFromPoints(
      [-1, 1].map((x) => new Vector3(x, 0, 0)).concat([-1, 1].map((z) => new Vector3(0, 0, z))),
    ),
    new LineBasicMaterial({ color: '#7d8494' }),
  );
  /** Shows over which point a model floats, and how high. */
  private readonly plumbLine = new LineSegments(
    new BufferGeometry().setFromPoints([new Vector3(), new Vector3(0, 1, 0)]),
    new LineBasicMaterial({ color: WARNING }),
  );
  private readonly ground = new Mesh(this.disc, new MeshLambertMaterial({ color: '#474c58' }));
  private readonly key = new DirectionalLight('#fff3e2', 2.5);
  private readonly studio = new Group();
  private readonly group = new Group();
  private readonly fog = new Fog(BACKDROP);
  private readonly scene: Scene;

  constructor(scene: Scene) {
    this.scene = scene;
    const rim = new DirectionalLight('#bcd0ff', 0.9);
    rim.position.set(3, 1, -1);
    this.key.position.set(-1.1, 2, 1.4);
    this.key.target = rim.target = this.group;
    this.key.castShadow = this.ground.receiveShadow = true;
    this.key.shadow.mapSize.setScalar(2048);
    this.key.shadow.radius = 3;
    this.ground.scale.setScalar(12);
    this.axes.scale.setScalar(0.7);
    this.studio.add(this.ground, this.key, rim, new HemisphereLight('#dfe8ff', '#4a4038', 1.3));
    scene.add(this.group.add(this.floor, this.axes, this.plumbLine, this.studio));
    scene.background = new Color(BACKDROP);
  }

  /** Fits the room to what stands in it. Without a plan there is only the backdrop. */
  arrange(plan: RoomPlan | undefined): void {
    this.group.visible = plan !== undefined;
    if (!plan) return;
    const { origin, reach, gap, width, isStudio, distance } = plan;
    this.group.position.copy(origin).y -= CLEARANCE;
    this.group.scale.setScalar(reach);
    this.floor.material.uniforms.reach.value = reach / width;
    this.floor.visible = this.axes.visible = !isStudio;
    this.plumbLine.visible = gap > 0 && !isStudio;
    this.plumbLine.scale.y = gap / reach;
    this.studio.visible = isStudio;
    this.scene.fog = isStudio ? Object.assign(this.fog, { near: distance, far: distance + 2.5 * reach }) : null;
    const { shadow } = this.key;
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 6 * reach });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = reach / 200;
  }
}
