import { Color, Matrix4, PerspectiveCamera, Scene, type Vector2, type WebGLRenderer } from 'three';
import { add } from '../../../../core/vec.js';
import { type Culler, createCuller, cull } from '../../../../level/cull.js';
import type { Lightmap } from '../../../../level/light.js';
import { skinTexture } from '../../draw/skin-texture.js';
import { type Viewpoint, viewDirection } from '../rules/camera.js';
import { TURN } from '../rules/clock.js';
import type { Thing } from '../rules/things.js';
import type { FrameCounts, Switches, World } from '../state.js';
import type { DrawContext } from './appearance.js';
import { Art } from './art.js';
import { Faces } from './faces.js';
import { Guides } from './guides.js';
import { mapMaterials } from './map-materials.js';
import type { SharedUniforms } from './materials.js';
import { meshMaterials } from './mesh-materials.js';
import { Things } from './things.js';

/** Build's lens: 90° across at 4:3. A wider window shows more at the sides. */
const FIELD_OF_VIEW = (2 * Math.atan(3 / 4) * 180) / Math.PI;
const [NEAR, FAR] = [0.5, 65_536];
const BACKGROUND = new Color(0x1b1d22);

/** One compiled level on the graphics card, and the drawing of it. */
export class LevelScene {
  readonly art?: Art;
  readonly world: World;
  /** As it was for the last picture. */
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, NEAR, FAR);
  private readonly scene = new Scene();
  private readonly shared: SharedUniforms = {
    lightmap: { value: null },
    isLit: { value: false },
    gaze: { value: [0, 0] },
  };
  private readonly guides: Guides;
  private culler: Culler;
  private faces: Faces;
  private things?: Things;
  private frozen?: PerspectiveCamera;

  /** Culling that was frozen in the scene `before` stays frozen at the same camera. */
  constructor(world: World, before?: LevelScene) {
    this.world = world;
    this.frozen = before?.frozen;
    this.art = world.assets.kind === 'map' ? new Art(world.assets) : undefined;
    this.culler = createCuller(world.level);
    this.guides = new Guides(world.level);
    this.faces = this.paint();
    this.scene.background = BACKGROUND;
  }

  /** Culls by a narrower PVS from now on. */
  setPvs(pvs: Uint32Array): void {
    this.culler = createCuller({ ...this.world.level, pvs });
  }

  /** Gives the faces their light, which shows while the switch for it is on. */
  setLightmap(lightmap: Lightmap): void {
    this.shared.lightmap.value?.dispose();
    this.shared.lightmap.value = skinTexture(lightmap, ['clamp', 'clamp']);
    this.faces.dispose();
    this.faces = this.paint(lightmap);
  }

  /** Replaces what stands in the level. */
  setThings(things: Thing[], context: DrawContext): void {
    this.things?.dispose();
    this.things = new Things(things, this.world.level, context, this.shared);
  }

  /** Draws one picture, and tells what is in it and at which tick it next changes. */
  draw(
    renderer: WebGLRenderer,
    size: Vector2,
    viewpoint: Viewpoint,
    switches: Switches,
    ticks: number,
  ): FrameCounts & { changesAt: number } {
    const { camera, culler, shared } = this;
    this.aim(size, viewpoint);
    this.frozen = switches.isFrozen ? (this.frozen ?? camera.clone()) : undefined;
    const { position, projectionMatrix, matrixWorldInverse } = this.frozen ?? camera;
    const { elements } = new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse);
    cull(culler, position.toArray(), elements, switches);

    shared.isLit.value = switches.isLit && shared.lightmap.value !== null;
    shared.gaze.value = [(viewpoint.angle / TURN) % 1, viewpoint.pitch];
    const facesChangeAt = this.faces.show(culler.faceVisible, ticks);
    const { models = 0, sprites = 0, changesAt = Infinity } = this.things?.show(viewpoint, culler, ticks) ?? {};
    this.guides.show(switches.showsPortals ? culler : undefined, this.frozen);
    this.scene.clear().add(this.faces.batches.group, this.guides.group, ...(this.things ? [this.things.group] : []));
    renderer.render(this.scene, camera);
    const calls = renderer.info.render.calls;
    return { ...culler.counts, models, sprites, calls, changesAt: Math.min(facesChangeAt, changesAt) };
  }

  /** Frees the graphics card's copies. */
  dispose(): void {
    for (const part of [this.art, this.faces, this.things, this.guides, this.shared.lightmap.value]) part?.dispose();
  }

  private paint(lightmap?: Lightmap): Faces {
    const { assets, level, map } = this.world;
    if (assets.kind === 'mesh') return new Faces(meshMaterials({ mesh: assets.mesh, level, lightmap }, this.shared));
    return new Faces(mapMaterials({ map: map ?? assets.map, level, lightmap }, this.art as Art, this.shared));
  }

  private aim({ x: width, y: height }: Vector2, viewpoint: Viewpoint): void {
    const { camera } = this;
    // The engine looks through the lower left corner of each pixel, and not through its middle.
    camera.setViewOffset(width, height, -0.5, 0.5, width, height);
    camera.position.set(...viewpoint.eye);
    camera.lookAt(...add(viewpoint.eye, viewDirection(viewpoint)));
    camera.updateMatrixWorld();
  }
}
