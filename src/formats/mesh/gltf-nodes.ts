import type { GLTF } from '@gltf-transform/core';
import type { Vec3 } from '../../core/vec.js';
import { affineOf } from './affine.js';
import type { Quaternion, RigNode } from './rig.js';

/** A node with what it carries. */
export type GltfNode = RigNode & Pick<GLTF.INode, 'mesh' | 'skin'>;

/**
 * All nodes, and the places of those in the default scene, or in the first. A file without scenes shows every node, or
 * else every mesh.
 */
export function readNodes(json: GLTF.IGLTF): { nodes: GltfNode[]; shown: number[] } {
  const { meshes = [], scenes = [] } = json;
  const stored: GLTF.INode[] = json.nodes?.length ? json.nodes : meshes.map((_, mesh) => ({ mesh }));
  const nodes = stored.map((node) => readNode(node, meshes[node.mesh ?? -1]));
  for (const [parent, { children = [] }] of stored.entries()) {
    for (const child of children) nodes[child].parent = parent;
  }
  for (const root of scenes.flatMap((scene) => scene.nodes ?? [])) nodes[root].parent = undefined;
  const scene = scenes[json.scene ?? 0] ?? scenes.at(0);
  if (!scene) return { nodes, shown: [...nodes.keys()] };

  const shown = new Set<number>();
  const visit = (node: number): void => {
    if (shown.has(node)) return;
    shown.add(node);
    for (const child of stored[node].children ?? []) if (nodes[child].parent === node) visit(child);
  };
  for (const root of scene.nodes ?? []) visit(root);
  return { nodes, shown: [...shown] };
}

function readNode(node: GLTF.INode, mesh: GLTF.IMesh | undefined): GltfNode {
  const { translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = node;
  return {
    name: String(node.name ?? ''),
    translation: translation as unknown as Vec3,
    rotation: rotation as unknown as Quaternion,
    scale: scale as unknown as Vec3,
    matrix: node.matrix && affineOf(node.matrix),
    weights: node.weights?.length ? node.weights : mesh?.weights,
    mesh: node.mesh,
    skin: node.skin,
  };
}
