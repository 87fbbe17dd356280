// A chunk as the graphics card takes it. Its cells can be counted in bytes, so a quad takes under half of what a model's does.

import { BufferAttribute, BufferGeometry, Sphere, Vector3 } from 'three';
import { CHUNK_SIDE } from '../../../voxel/edit/chunk-buffer.js';
import { QUAD_FIELDS, SPAN_AXES } from '../../../voxel/greedy.js';
import { windingOf } from '../draw/voxel-buffers.js';

const HALF = CHUNK_SIDE / 2;
const AROUND_CHUNK = new Sphere(new Vector3(HALF, -HALF, HALF), Math.sqrt(3) * HALF);

/** GLSL: `placeVertex()` sets the position and the varyings, and gives the normal. Quads grow a little, as a model's do. */
export const CHUNK_VERTEX_GLSL = `
  attribute vec4 corner;
  attribute vec4 rectangle;
  varying vec2 vTexel;
  varying float vDepth;
  flat varying vec4 vBounds;
  const mat3 VOXEL_AXES = mat3(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, -1.0, 0.0);

  vec3 placeVertex() {
    int code = int(corner.w);
    int axis = code >> 3;
    vec2 isFar = vec2(code & 1, (code >> 1) & 1);
    vTexel = rectangle.xy + isFar * rectangle.zw;
    vBounds = vec4(rectangle.xy, rectangle.xy + rectangle.zw - 1.0);
    vec3 point = VOXEL_AXES * corner.xyz;
    vDepth = -(modelViewMatrix * vec4(point, 1.0)).z;
    float cellsInPicture = 2.0 * abs(vDepth / projectionMatrix[1][1]) / length(modelViewMatrix[1].xyz);
    vec3 outwards = mat2x3(VOXEL_AXES[axis == 0 ? 1 : 0], VOXEL_AXES[axis == 2 ? 1 : 2]) * (2.0 * isFar - 1.0);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(point + min(cellsInPicture / 5000.0, 0.25) * outwards, 1.0);
    return (code & 4) == 0 ? -VOXEL_AXES[axis] : VOXEL_AXES[axis];
  }`;

/** The geometry of a greedy mesh's quads, and its size. Its arrays leave the page once the graphics card has them. */
export function chunkGeometry(quads: Uint16Array): { geometry: BufferGeometry; bytes: number } {
  const count = quads.length / QUAD_FIELDS;
  /** For each vertex: its x, y and z, and four times its side plus the number of its corner. */
  const corners = new Uint8Array(16 * count);
  /** For each vertex: its quad's column, row, width and height in the atlas. */
  const rectangles = new Uint16Array(16 * count);
  const triangles = new (4 * count < 2 ** 16 ? Uint16Array : Uint32Array)(6 * count);
  for (let quad = 0, at = 0; quad < count; quad++, at += QUAD_FIELDS) {
    const side = quads[at];
    for (let corner = 0, to = 16 * quad; corner < 4; corner++, to += 4) {
      corners[to + (side >> 1)] = quads[at + 1] + (side & 1);
      corners[to + 3] = 4 * side + corner;
      for (let span = 0; span < 2; span++) {
        corners[to + SPAN_AXES[side >> 1][span]] = quads[at + 2 + span] + ((corner >> span) & 1) * quads[at + 4 + span];
        rectangles[to + span] = quads[at + 6 + span];
        rectangles[to + 2 + span] = quads[at + 4 + span];
      }
    }
    for (let i = 0; i < 6; i++) triangles[6 * quad + i] = 4 * quad + windingOf(side)[i];
  }
  const geometry = new BufferGeometry()
    .setAttribute('corner', new BufferAttribute(corners, 4).onUpload(releaseArray))
    .setAttribute('rectangle', new BufferAttribute(rectangles, 4).onUpload(releaseArray))
    .setIndex(new BufferAttribute(triangles, 1).onUpload(releaseArray));
  geometry.boundingSphere = AROUND_CHUNK;
  return { geometry, bytes: corners.byteLength + rectangles.byteLength + triangles.byteLength };
}

function releaseArray(this: BufferAttribute): void {
  this.array = this.array.slice(0, 0);
}
