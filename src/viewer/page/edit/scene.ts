// A document as three.js draws it. The middle of the bottom of its first grid is at the origin, and stays there.

import { Color, Group, Mesh, type Ray, Scene, type ShaderMaterial, type Vector3 } from 'three';
import { sizeOf } from '../../../core/box.js';
import { add, scale, type Vec3 } from '../../../core/vec.js';
import { radiusSquared } from '../../../voxel/edit/brush.js';
import { chunkCorner } from '../../../voxel/edit/chunk-buffer.js';
import { ChunkMesher } from '../../../voxel/edit/chunk-mesh.js';
import { regionOf } from '../../../voxel/edit/stroke.js';
import type { GreedyMesh } from '../../../voxel/greedy.js';
import type { CellRay } from '../../../voxel/ray.js';
import { inScene, rayInGrid } from '../draw/axes.js';
import { indexTexture, shadeTexture } from '../draw/indexed-colour.js';
import type { Extent } from '../draw/orbit-camera.js';
import { BACKDROP } from '../draw/stage.js';
import { voxelBuffers } from '../draw/voxel-buffers.js';
import { voxelGeometry } from '../draw/voxel-material.js';
import { SpriteFigure } from '../model/figures.js';
import type { EditDocument } from './document.js';
import { Guides } from './guides.js';
import { aidUniforms, chunkMaterial } from './material.js';
import { type EditState, tileBox } from './state.js';

/** How many voxels past the brush the sides are shaded. */
const FOCUS_RADIUS = 6;

type ChunkMesh = Mesh<Mesh['geometry'], ShaderMaterial>;

/** The chunks of one document at a time, its guides and its tile. */
export class EditScene {
  readonly scene = Object.assign(new Scene(), { background: new Color(BACKDROP) });
  /** What is in it is placed in cells. */
  private readonly cells = new Group();
  private readonly chunks = new Map<number, ChunkMesh>();
  private readonly uniforms = aidUniforms();
  private readonly guides = new Guides();
  private readonly tile = new SpriteFigure();
  private mesher?: ChunkMesher;

  constructor() {
    this.scene.add(this.cells.add(this.guides, this.tile.mesh));
  }

  /** Sets a document in its place, with voxels that are `width` as wide as they are tall. */
  place({ source }: EditDocument, width: number): void {
    const [across, deep, tall] = source.model.size;
    this.cells.scale.set(width, 1, width);
    this.cells.position.set((-width * across) / 2, tall, (-width * deep) / 2);
    this.cells.updateMatrixWorld();
  }

  /** Meshes the chunks that have changed, and puts everything else as the state has it. */
  arrange(state: EditState): void {
    const { document } = state;
    this.cells.visible = document !== undefined;
    if (!document) return;
    if (this.mesher?.buffer !== document.buffer) this.mesher = this.enter(document);
    for (const [key, mesh] of this.mesher.update(regionOf(state.slice))) this.setChunk(key, mesh);
    this.guides.show(state, document);
    this.setAids(state, document);

    const { palette, tile } = document.source;
    const box = tileBox(document);
    this.tile.mesh.visible = state.tile !== 'off';
    this.tile.show({ palette }, tile.picture, { shade: 0, isOver: state.tile === 'over' });
    this.tile.mesh.position.copy(inScene(add(box.min, [0, -0.1, 0])));
    this.tile.mesh.scale.set(sizeOf(box)[0], sizeOf(box)[2], 1);
  }

  /** What the camera must take in to show a document's grid. */
  extentOf({ buffer: { box } }: EditDocument): Extent {
    const [first, last] = [this.pointOf(box.min), this.pointOf(box.max)];
    const [wide, deep] = (['x', 'z'] as const).map((axis) => 2 * Math.max(-first[axis], last[axis]));
    return { across: Math.hypot(wide, deep), wide, deep, low: last.y, high: first.y };
  }

  /** Where a point in cells is in the scene. */
  pointOf(point: Vec3): Vector3 {
    return this.cells.localToWorld(inScene(point));
  }

  /** A ray of the scene, in cells. */
  inCells(ray: Ray): CellRay {
    return rayInGrid(ray, this.cells);
  }

  private enter({ buffer, source }: EditDocument): ChunkMesher {
    for (const key of [...this.chunks.keys()]) this.setChunk(key);
    this.tile.uploads.clear();
    this.uniforms.shades.value?.dispose();
    this.uniforms.shades.value = shadeTexture(source.palette);
    return new ChunkMesher(buffer);
  }

  /** A chunk keeps its material while it has faces. The last material to go would take the compiled shader with it. */
  private setChunk(key: number, greedy?: GreedyMesh): void {
    const old = this.chunks.get(key);
    old?.geometry.dispose();
    old?.material.uniforms.atlas.value.dispose();
    if (!greedy?.faces) {
      old?.removeFromParent().material.dispose();
      this.chunks.delete(key);
      return;
    }
    const mesh: ChunkMesh = old ?? new Mesh(undefined, chunkMaterial(this.uniforms, chunkCorner(key)));
    mesh.geometry = voxelGeometry(voxelBuffers(greedy));
    mesh.material.uniforms.atlas.value = indexTexture(greedy.atlas);
    mesh.position.copy(inScene(chunkCorner(key)));
    this.chunks.set(key, mesh);
    this.cells.add(mesh);
  }

  private setAids({ hasRelief, hasEdges, cursor, tool, size }: EditState, { history }: EditDocument): void {
    const { relief, focus, edges, selectionMin, selectionMax, balls } = this.uniforms;
    relief.value = Number(hasRelief);
    // Unlit, a dent or a bump may not show at all.
    const shapes = cursor && (tool === 'add' || tool === 'erase');
    focus.value.set(...(cursor?.cell ?? [0, 0, 0]), shapes ? size + FOCUS_RADIUS : 0);
    edges.value = Number(hasEdges);
    const { min, max } = history.selection?.box ?? { min: [0, 0, 0], max: [0, 0, 0] };
    selectionMin.value.fromArray(min);
    selectionMax.value.fromArray(max);
    for (const [at, ball] of balls.value.entries()) {
      const dab = tool !== 'add' && size > 2 ? cursor?.dabs[at] : undefined;
      if (dab?.isRound) ball.set(...scale(add(dab.box.min, dab.box.max), 0.5), radiusSquared(size));
      else ball.w = -1;
    }
  }
}
