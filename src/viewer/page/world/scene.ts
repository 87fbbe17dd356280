// The World tab's three.js scene. A voxel is 1 tall in it, and as wide as the port draws it.

import {
  Box3,
  type BufferGeometry,
  Color,
  DataTexture,
  Frustum,
  Group,
  MathUtils,
  Matrix4,
  Mesh,
  PerspectiveCamera,
  Scene,
  ShaderMaterial,
  type Vector2,
} from 'three';
import { add, magnitude, scale, subtract } from '../../../core/vec.js';
import { QUAD_FIELDS } from '../../../voxel/greedy.js';
import type { Chunk } from '../../../voxel/world/chunks.js';
import type { ChunkMesh } from '../../../voxel/world/mesh.js';
import type { LoadedChunk, Sight } from '../../../voxel/world/stream.js';
import type { WorldSummary } from '../../shared/world.js';
import { inScene } from '../draw/axes.js';
import { BACKDROP } from '../draw/stage.js';
import { CHUNK_VERTEX_GLSL, chunkGeometry } from './chunk-geometry.js';
import { FIELD_OF_VIEW, forwardOf, type Pose } from './flight.js';

/** A chunk that can be drawn. */
export interface Figure extends LoadedChunk {
  mesh: Mesh<BufferGeometry, ShaderMaterial>;
  quads: number;
}

/** What a chunk takes beside its arrays, in three.js's objects and the driver's. */
const OVERHEAD_BYTES = 16 * 1024;

const SKY = '#b4cbe2';

const VERTEX = `${CHUNK_VERTEX_GLSL}
  flat varying float vLight;
  void main() {
    vLight = 0.74 + dot(placeVertex(), vec3(-0.09, 0.26, 0.08));
  }`;

const FRAGMENT = `
  uniform sampler2D colours;
  uniform bool isLit;
  uniform vec3 haze;
  uniform float hazePerDepth;
  varying vec2 vTexel;
  varying float vDepth;
  flat varying vec4 vBounds;
  flat varying float vLight;
  void main() {
    vec4 face = texelFetch(colours, ivec2(clamp(floor(vTexel), vBounds.xy, vBounds.zw)), 0);
    vec3 lit = mix(haze, face.rgb * vLight * mix(0.6, 1.0, face.a), exp(-hazePerDepth * vDepth));
    gl_FragColor = vec4(isLit ? lit : face.rgb, 1.0);
  }`;

/** The chunks on show, and the camera. */
export class WorldScene {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly chunks = new Group();
  private readonly backdrop = new Color(BACKDROP);
  private readonly uniforms = { isLit: { value: true }, haze: { value: new Color() }, hazePerDepth: { value: 0 } };

  constructor() {
    this.scene.add(this.chunks).background = this.backdrop;
  }

  /** A chunk's mesh, made ready to draw. */
  figureOf({ level, corner }: Chunk, chunk: ChunkMesh): Figure {
    const { geometry, bytes: vertexBytes } = chunkGeometry(chunk.quads);
    const bytes = OVERHEAD_BYTES + vertexBytes + 2 * chunk.colours.length;
    // A copy, as the colours are a part of the server's whole answer.
    const colours = new DataTexture(chunk.colours.slice(), chunk.atlas.width, chunk.atlas.height);
    colours.needsUpdate = true;
    const uniforms = { ...this.uniforms, colours: { value: colours } };
    const mesh = new Mesh(geometry, new ShaderMaterial({ uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT }));
    mesh.position.copy(inScene(corner));
    mesh.scale.setScalar(2 ** level);
    return { mesh, bytes, octants: chunk.octants, quads: chunk.quads.length / QUAD_FIELDS };
  }

  /** Puts the camera and the light in place for a picture of `size` CSS pixels, and tells what it sees. */
  aim(world: WorldSummary, pose: Pose, size: Vector2, isLit: boolean): Sight {
    const { camera, chunks, uniforms } = this;
    chunks.scale.set(world.voxelWidth, 1, world.voxelWidth);
    chunks.updateMatrixWorld();
    camera.position.copy(inScene(pose.eye).multiply(chunks.scale));
    camera.lookAt(inScene(add(pose.eye, forwardOf(pose))).multiply(chunks.scale));
    const far = magnitude(world.size) + magnitude(subtract(pose.eye, scale(world.size, 0.5)));
    Object.assign(camera, { aspect: size.x / size.y, near: Math.max(0.25, far / 8000), far });
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();

    this.backdrop.set(isLit && world.isGround ? SKY : BACKDROP);
    uniforms.haze.value.copy(this.backdrop).convertLinearToSRGB();
    uniforms.hazePerDepth.value = (world.isGround ? 0.7 : 0.3) / far;
    uniforms.isLit.value = isLit;

    const matrix = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const frustum = new Frustum().setFromProjectionMatrix(matrix.multiply(chunks.matrixWorld));
    return {
      eye: pose.eye,
      focalLength: size.y / 2 / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)),
      isInView: ({ min, max }) => frustum.intersectsBox(new Box3().setFromPoints([inScene(min), inScene(max)])),
    };
  }

  /** Shows just these chunks, in their order. */
  show(figures: readonly Figure[]): void {
    this.chunks.children = figures
      .filter(({ quads }) => quads > 0)
      .map(({ mesh }, renderOrder) => Object.assign(mesh, { parent: this.chunks, renderOrder }));
  }
}

/** Frees what a chunk holds on the graphics card. */
export function disposeFigure({ mesh: { geometry, material } }: Figure): void {
  geometry.dispose();
  material.uniforms.colours.value.dispose();
  material.dispose();
}
