import type { GLTF } from '@gltf-transform/core';
import { damaged } from '../../core/errors.js';
import { affineOf, IDENTITY, transformUvs } from './affine.js';
import { accessorAt, covers, type GltfFile, MODE, readAttribute, readStored } from './gltf-accessors.js';
import { readLater } from './gltf-errors.js';
import type { GltfMaterial } from './gltf-materials.js';
import { checkIndices, placeMaps, sequence } from './parts.js';
import type { Binding, Joint, Morph, RigPart } from './rig.js';

/** A primitive in its own space, if it has triangles. Normals and tangents that do not fit its vertices are left out. */
export function readPrimitive(
  file: GltfFile,
  primitive: GLTF.IMeshPrimitive,
  { material, placement = IDENTITY, uvSet }: GltfMaterial,
  { joints, wantsNormals }: { joints?: Joint[]; wantsNormals?: boolean },
): Omit<RigPart, 'node'> | undefined {
  const { attributes = {}, targets = [] } = primitive;
  const stored = accessorAt(file, attributes.POSITION);
  if (!stored) return undefined;
  const { count } = stored;
  const triangles = readTriangles(file, primitive, count);
  if (triangles.length === 0) return undefined;

  const read = (index: number | undefined, width: number): Float32Array | undefined => {
    const accessor = accessorAt(file, index);
    return accessor && readAttribute(file, accessor, width, count);
  };
  const readIfWhole: typeof read = (index, width) =>
    covers(accessorAt(file, index), width, count) ? read(index, width) : undefined;
  const readMorph = ({ POSITION, NORMAL, TANGENT }: Record<string, number>): Morph => ({
    positions: read(POSITION, 3),
    ...(wantsNormals && { normals: readIfWhole(NORMAL, 3), tangents: readIfWhole(TANGENT, 3) }),
  });
  const uvs = read(attributes[`TEXCOORD_${uvSet}`], 2);
  return {
    positions: readAttribute(file, stored, 3, count),
    uvs: uvs && transformUvs(placement, uvs),
    colours: read(attributes.COLOR_0, 3),
    normals: wantsNormals ? readIfWhole(attributes.NORMAL, 3) : undefined,
    tangents: wantsNormals && material.maps?.normal ? readIfWhole(attributes.TANGENT, 4) : undefined,
    mapUvs: placeMaps(material, (map) => {
      const own = readIfWhole(attributes[`TEXCOORD_${map.uvSet}`], 2);
      return own && transformUvs(map.placement ?? IDENTITY, own);
    }),
    morphs: targets.map((target) => () => readLater(() => readMorph(target))),
    binding:
      joints && attributes.JOINTS_0 !== undefined ? bind(joints, (name) => read(attributes[name], 4)) : undefined,
    triangles,
    material,
  };
}

/** The joints of a skin. */
export function readJoints(file: GltfFile, { joints, inverseBindMatrices }: GLTF.ISkin): Joint[] {
  const accessor = accessorAt(file, inverseBindMatrices);
  const matrices = accessor && readAttribute(file, accessor, 16, accessor.count);
  return joints.map((node, place) => {
    if (!file.json.nodes?.[node]) throw damaged('glTF', `a skin has node ${node} for a joint, which does not exist`);
    return { node, inverseBind: matrices ? affineOf(matrices.subarray(16 * place)) : IDENTITY };
  });
}

/** Three vertex numbers for each triangle of a list, a strip or a fan. Points and lines have none. */
function readTriangles(file: GltfFile, primitive: GLTF.IMeshPrimitive, vertexCount: number): Uint32Array {
  const { mode = MODE.triangles } = primitive;
  if (mode < MODE.triangles) return new Uint32Array();
  const stored = accessorAt(file, primitive.indices);
  const indices = stored ? new Uint32Array(readStored(file, stored)) : sequence(vertexCount);
  checkIndices(indices, vertexCount, 'glTF');
  if (mode === MODE.triangles) return indices.subarray(0, indices.length - (indices.length % 3));
  const triangles = new Uint32Array(Math.max(indices.length - 2, 0) * 3);
  for (let i = 2, at = 0; i < indices.length; i++) {
    triangles[at++] = indices[mode === MODE.fan ? 0 : i - 2];
    triangles[at++] = indices[i - 1];
    triangles[at++] = indices[i];
  }
  return triangles;
}

/** A vertex has its joints and their weights in sets of four. */
function bind(joints: Joint[], read: (attribute: string) => Float32Array | undefined): Binding {
  const sets: Float32Array[][] = [];
  for (;;) {
    const set = ['JOINTS', 'WEIGHTS'].flatMap((kind) => read(`${kind}_${sets.length}`) ?? []);
    if (set.length < 2) break;
    sets.push(set);
  }
  const [indices, weights] = [0, 1].map((kind) => interleave(sets.map((set) => set[kind])));
  return { joints, indices, weights };
}

function interleave(sets: Float32Array[]): Float32Array {
  if (sets.length === 1) return sets[0];
  return new Float32Array(sets.length * (sets[0]?.length ?? 0)).map((_, at) => {
    const four = at >> 2;
    return sets[four % sets.length][4 * Math.floor(four / sets.length) + (at & 3)];
  });
}
