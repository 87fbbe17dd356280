import {
  ConstantAlphaFactor,
  CustomBlending,
  Group,
  Mesh,
  NoBlending,
  OneMinusConstantAlphaFactor,
  type ShaderMaterial,
  Vector3,
} from 'three';
import { add, clamp, dot, subtract, type Vec3 } from '../../../../core/vec.js';
import { anyLeafVisible, type Culler } from '../../../../level/cull.js';
import { MAP_FRAME, toFileSpace, toLevelSpace } from '../../../../level/frame.js';
import type { CompiledLevel } from '../../../../level/level.js';
import { leavesInBox } from '../../../../level/queries.js';
import { grow } from '../../../../level/winding.js';
import { Uploads } from '../../draw/uploads.js';
import { flatVoxelMaterial } from '../../draw/voxel-material.js';
import { type Viewpoint, viewDirection } from '../rules/camera.js';
import type { Tone } from '../rules/shade.js';
import { quadOf } from '../rules/sprites.js';
import type { Thing } from '../rules/things.js';
import { mipAt, poseOf } from '../rules/voxels.js';
import {
  type Appearance,
  appearanceOf,
  boxOf,
  type DrawContext,
  type FlatAppearance,
  type VoxelAppearance,
} from './appearance.js';
import { Batches, fan } from './batches.js';
import { type SharedUniforms, SPRITE_LEAD, tileMaterial } from './materials.js';

/** What one picture holds of the things. */
export interface ThingCounts {
  models: number;
  sprites: number;
  /** The tick at which it next changes. */
  changesAt: number;
}

/** A thing, and what is kept for it from one picture to the next. */
interface DrawnThing {
  thing: Thing;
  /** The leaves that it touches, and the picture or model for which they were found. */
  leaves: number[];
  measured?: unknown;
  mesh?: Mesh<Mesh['geometry'], ShaderMaterial>;
}

/** Faces are drawn first, then models, then sprites. */
const [MODEL_ORDER, SPRITE_ORDER] = [1e6, 2e6];

/** The sprites and models of a level. Sprites are batched by texture, and each model is a draw call. */
export class Things {
  readonly group = new Group();
  private readonly batches = new Batches();
  private readonly materials = new Uploads();
  private readonly drawnThings: DrawnThing[];
  private readonly level: CompiledLevel;
  private readonly context: DrawContext;
  private readonly shared: SharedUniforms;

  constructor(things: Thing[], level: CompiledLevel, context: DrawContext, shared: SharedUniforms) {
    this.drawnThings = things.map((thing) => ({ thing, leaves: [] }));
    this.level = level;
    this.context = context;
    this.shared = shared;
    this.group.add(this.batches.group);
  }

  /** Sets up the things that touch a leaf which culling has left. */
  show(viewpoint: Viewpoint, culler: Culler, ticks: number): ThingCounts {
    const position = toFileSpace(MAP_FRAME, viewpoint.eye);
    const counts = { models: 0, sprites: 0, changesAt: Infinity };
    for (const [place, drawn] of this.drawnThings.entries()) {
      if (drawn.mesh) drawn.mesh.visible = false;
      const appearance = appearanceOf(drawn.thing, this.context, position, ticks);
      if (!appearance || !anyLeafVisible(culler, this.leavesOf(drawn, appearance))) continue;
      if ('picture' in appearance) this.addSprite(appearance, drawn.thing.tone, viewpoint);
      else this.placeModel(drawn, place, appearance, viewpoint, ticks);
      counts['picture' in appearance ? 'sprites' : 'models']++;
      counts.changesAt = Math.min(counts.changesAt, appearance.changesAt);
    }
    this.batches.flush();
    return counts;
  }

  /** Frees the graphics card's copies. */
  dispose(): void {
    this.batches.dispose();
    this.materials.clear();
    for (const { mesh } of this.drawnThings) mesh?.material.dispose();
  }

  private leavesOf(drawn: DrawnThing, appearance: Appearance): number[] {
    const shown = 'picture' in appearance ? appearance.picture : appearance.mips;
    if (drawn.measured !== shown) drawn.leaves = leavesInBox(this.level, grow(boxOf(appearance), SPRITE_LEAD));
    drawn.measured = shown;
    return drawn.leaves;
  }

  private addSprite({ sprite, picture, texture, shades }: FlatAppearance, tone: Tone, { angle }: Viewpoint): void {
    const isTranslucent = tone.opacity < 1;
    const material = this.materials.of(`${texture.id} ${isTranslucent}`, () =>
      tileMaterial(
        { kind: 'sprite', hasHoles: true, isTranslucent },
        { ...this.shared, ...shades.uniforms, indices: { value: texture } },
      ),
    );
    const { corner, across, down } = quadOf(sprite, picture, angle);
    const { width, height } = picture;
    const vertex = (point: Vec3, u: number, v: number): number[] => [
      ...toLevelSpace(MAP_FRAME, point),
      u,
      v,
      ...shades.attributeOf(tone),
    ];
    const [right, below] = [add(corner, across), add(corner, down)];
    const corners = [
      vertex(corner, 0, 0),
      vertex(below, 0, height),
      vertex(add(right, down), width, height),
      vertex(right, width, 0),
    ];
    this.batches.add(material, SPRITE_ORDER + sprite.picnum, fan(corners));
  }

  /** The engine gives a whole model one shade and one mip, by the depth of its sprite. */
  private placeModel(
    drawn: DrawnThing,
    place: number,
    appearance: VoxelAppearance,
    viewpoint: Viewpoint,
    ticks: number,
  ): void {
    const { sprite, mips, shades } = appearance;
    const away = subtract(toLevelSpace(MAP_FRAME, [sprite.x, sprite.y, sprite.z]), viewpoint.eye);
    const depth = 16 * Math.abs(dot(away, viewDirection(viewpoint)));
    const mip = mipAt(appearance, depth, mips.length);
    if (mip === undefined) return;

    const { shade, fade, pal, opacity } = drawn.thing.tone;
    drawn.mesh ??= this.meshFor(appearance, opacity, place);
    const { mesh } = drawn;
    const { uniforms } = mesh.material;
    mesh.visible = true;
    mesh.geometry = mips[mip].geometry;
    uniforms.atlas.value = mips[mip].atlas;
    uniforms.shades.value = shades.texture;
    uniforms.shade.value = shades.firstRowOf(pal) + clamp(shade + fade * depth, 0, shades.rows - 1);

    // The geometry has the voxel (x, y, z) at (x, -z, y).
    const { corner, steps } = poseOf(appearance, mips, mip, ticks);
    const [origin, x, y, z] = [corner, ...steps].map((part) => new Vector3(...toLevelSpace(MAP_FRAME, part)));
    mesh.matrix.makeBasis(x, z.negate(), y).setPosition(origin);
    mesh.matrixWorldNeedsUpdate = true;
  }

  private meshFor({ mips, shades }: VoxelAppearance, opacity: number, place: number): NonNullable<DrawnThing['mesh']> {
    const [{ geometry, atlas }] = mips;
    const material = flatVoxelMaterial({
      atlas: { value: atlas },
      shades: { value: shades.texture },
      shade: { value: 0 },
      shadePerDepth: { value: 0 },
    });
    material.setValues({
      transparent: opacity < 1,
      blending: opacity < 1 ? CustomBlending : NoBlending,
      blendSrc: ConstantAlphaFactor,
      blendDst: OneMinusConstantAlphaFactor,
      blendAlpha: opacity,
    });
    const mesh = Object.assign(new Mesh(geometry, material), {
      matrixAutoUpdate: false,
      frustumCulled: false,
      renderOrder: MODEL_ORDER + place,
    });
    this.group.add(mesh);
    return mesh;
  }
}
