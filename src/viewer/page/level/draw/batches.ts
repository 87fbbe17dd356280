// Triangles gathered by material, so that each texture takes one draw call however many polygons show it.

import {
  BufferGeometry,
  DynamicDrawUsage,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
} from 'three';

/** The numbers of a vertex. `tone` is shade, fade, first row and opacity in a map, and a colour in a mesh. */
const ATTRIBUTES = { position: 3, texel: 2, tone: 4, lightUvs: 4 };
const STRIDE = 13;

/** A convex polygon as triangles. Each corner is the numbers of one vertex. */
export function fan(corners: readonly (readonly number[])[]): Float32Array {
  const vertices = new Float32Array(3 * STRIDE * (corners.length - 2));
  for (let last = 2, at = 0; last < corners.length; last++) {
    for (const corner of [0, last - 1, last]) vertices.set(corners[corner], STRIDE * at++);
  }
  return vertices;
}

/** The same round a vertex in the middle, which leaves no sliver where corners lie in a line. */
export function centredFan(corners: readonly (readonly number[])[]): Float32Array {
  const middle = corners[0].map((_, part) => corners.reduce((sum, corner) => sum + corner[part], 0) / corners.length);
  return fan([middle, ...corners, corners[0]]);
}

/** The triangles of one material. */
class Batch {
  readonly mesh: Mesh;
  private buffer = new InterleavedBuffer(new Float32Array(0), STRIDE);
  private length = 0;

  constructor(material: Material) {
    this.mesh = new Mesh(new BufferGeometry(), material);
    this.mesh.frustumCulled = false;
  }

  add(vertices: Float32Array): void {
    if (this.length + vertices.length > this.buffer.array.length) this.grow(2 * (this.length + vertices.length));
    this.buffer.array.set(vertices, this.length);
    this.length += vertices.length;
  }

  /** Shows what was added since the last call. */
  flush(): void {
    this.mesh.visible = this.length > 0;
    this.mesh.geometry.setDrawRange(0, this.length / STRIDE);
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, this.length);
    this.buffer.needsUpdate = true;
    this.length = 0;
  }

  private grow(capacity: number): void {
    const numbers = new Float32Array(capacity);
    numbers.set(this.buffer.array);
    this.buffer = new InterleavedBuffer(numbers, STRIDE).setUsage(DynamicDrawUsage);
    this.mesh.geometry.dispose();
    this.mesh.geometry = new BufferGeometry();
    let offset = 0;
    for (const [name, size] of Object.entries(ATTRIBUTES)) {
      this.mesh.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, size, offset));
      offset += size;
    }
  }
}

/** A batch for each material. Materials are drawn in a fixed order, so that culling never decides which lies on top. */
export class Batches {
  readonly group = new Group();
  private readonly batches = new Map<Material, Batch>();

  /** Adds a {@link fan} to the next picture. `order` is the material's place among the others. */
  add(material: Material, order: number, vertices: Float32Array): void {
    let batch = this.batches.get(material);
    if (!batch) {
      batch = new Batch(material);
      batch.mesh.renderOrder = order;
      this.batches.set(material, batch);
      this.group.add(batch.mesh);
    }
    batch.add(vertices);
  }

  /** Shows what was added since the last call, and nothing else. */
  flush(): void {
    for (const batch of this.batches.values()) batch.flush();
  }

  /** Frees the graphics card's copies. */
  dispose(): void {
    for (const { mesh } of this.batches.values()) mesh.geometry.dispose();
  }
}
