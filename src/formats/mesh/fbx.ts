import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { VoxtoolError } from '../../core/errors.js';
import { type Affine, compose } from './affine.js';
import { parseBinaryFbx } from './fbx-binary.js';
import { readClips } from './fbx-clips.js';
import { morphWeights } from './fbx-deformers.js';
import { inflate } from './fbx-inflate.js';
import { readEmbedded } from './fbx-materials.js';
import { listNodes, type PropertyReader, placeNodes, readSpace } from './fbx-nodes.js';
import { notesOnLacks, whyNoFaces } from './fbx-notes.js';
import { readInstances } from './fbx-parts.js';
import { readScene, vectorOf } from './fbx-scene.js';
import { parseTextFbx } from './fbx-text.js';
import { textOf } from './lines.js';
import type { RigNode } from './rig.js';
import { riggedMesh } from './rig-mesh.js';
import type { MeshContext, MeshSource } from './source.js';

/** FBX 7, binary or text: the scene in the pose in which it was saved, in metres, and its clips. */
export function readFbx(bytes: Uint8Array, context: MeshContext): MeshSource {
  const isBinary = hasSignature(bytes, 'Kaydara');
  const scene = readScene(
    isBinary ? parseBinaryFbx(new ByteReader(bytes, 'FBX'), inflate) : parseTextFbx(textOf(bytes)),
  );
  const notes = new Set(notesOnLacks(scene));
  const { axes, toMetres } = readSpace(scene);
  const nodes = listNodes(scene);
  const instances = readInstances(nodes, { ...context, scene, embedded: readEmbedded(scene), notes });
  const parts = instances.flatMap((instance) => instance.parts);
  const lack = parts.length === 0 && whyNoFaces(scene);
  if (lack) throw new VoxtoolError('unsupported', lack.cause, { hint: lack.hint });

  const nodesOf = (read: PropertyReader): RigNode[] => [
    ...placeNodes(nodes, read).map((local, at) => {
      const { model, parent } = nodes[at];
      return rigNode(model.name, parent, parent === undefined ? compose(toMetres, local) : local);
    }),
    ...instances.map(({ parent, place, channels }) =>
      rigNode(nodes[parent].model.name, parent, place, morphWeights(channels, read)),
    ),
  ];
  const clips = readClips(scene, nodesOf);
  return riggedMesh(axes, { format: 'FBX', nodes: nodesOf(vectorOf), parts, clips }, [...notes]);
}

function rigNode(name: string, parent: number | undefined, matrix: Affine, weights?: number[]): RigNode {
  return { name, parent, matrix, weights, translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
}
