import { VoxtoolError } from '../../core/errors.js';
import { once } from '../../core/once.js';
import { option } from '../../core/option-names.js';
import type { GltfFile } from './gltf-accessors.js';
import { readClips } from './gltf-clips.js';
import { asGltfError } from './gltf-errors.js';
import { openGltf } from './gltf-file.js';
import { readJoints, readPrimitive } from './gltf-geometry.js';
import { type GltfMaterial, readGltfMaterial } from './gltf-materials.js';
import { type GltfNode, readNodes } from './gltf-nodes.js';
import { checkTriangleCount } from './parts.js';
import type { RigPart } from './rig.js';
import { riggedMesh } from './rig-mesh.js';
import { type MeshContext, type MeshSource, NO_MATERIAL, VERTEX_COLOURED, Y_UP } from './source.js';

/** What voxtool passes over, by its extension. */
const LEFT_OUT = {
  EXT_mesh_gpu_instancing: 'copies made by EXT_mesh_gpu_instancing are left out',
  KHR_animation_pointer: 'what KHR_animation_pointer animates, such as a material, stays as it was saved',
};

/** glTF 2.0 and GLB: the default scene in the pose in which it was saved, and the file's clips. */
export async function readGltf(bytes: Uint8Array, context: MeshContext): Promise<MeshSource> {
  try {
    const file = await openGltf(bytes, context);
    const { nodes, shown } = readNodes(file.json);
    const parts = readParts(file, nodes, shown, context);
    const notes = Object.entries(LEFT_OUT).flatMap(([name, note]) =>
      file.json.extensionsUsed?.includes(name) ? note : [],
    );
    return riggedMesh(Y_UP, { format: 'glTF', nodes, parts, clips: readClips(file) }, notes);
  } catch (error) {
    throw asGltfError(error);
  }
}

function readParts(file: GltfFile, nodes: GltfNode[], shown: number[], context: MeshContext): RigPart[] {
  const { materials: definitions = [], meshes = [], skins = [] } = file.json;
  const materials = definitions.map((definition, index) => readGltfMaterial(definition, index, file, context));
  const jointsOf = skins.map((skin) => once(() => readJoints(file, skin)));
  const parts: RigPart[] = [];
  let triangleCount = 0;
  let hasInvisible = false;
  for (const node of shown) {
    const { mesh = -1, skin = -1 } = nodes[node];
    for (const primitive of meshes[mesh]?.primitives ?? []) {
      const plain = primitive.attributes?.COLOR_0 === undefined ? NO_MATERIAL : VERTEX_COLOURED;
      const material: GltfMaterial = materials[primitive.material ?? -1] ?? { material: plain, uvSet: 0 };
      const isLeftOut = material.invisible === true && context.alpha !== 'ignore';
      hasInvisible ||= isLeftOut;
      const wanted = { joints: jointsOf[skin]?.(), wantsNormals: context.surface?.normals };
      const part = isLeftOut ? undefined : readPrimitive(file, primitive, material, wanted);
      if (!part) continue;
      triangleCount += Math.max(part.triangles.length / 3, part.positions.length / 9);
      checkTriangleCount(Math.ceil(triangleCount));
      parts.push({ ...part, node, names: [String(meshes[mesh].name ?? '')] });
    }
  }
  if (parts.length > 0 || !hasInvisible) return parts;
  throw new VoxtoolError('unsupported', 'all of its faces are transparent', {
    hint: `Use ${option('alpha', 'ignore')}.`,
  });
}
