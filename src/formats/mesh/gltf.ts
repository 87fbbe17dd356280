import type { Document, Node, Primitive } from '@gltf-transform/core';
import { damaged, VoxtoolError } from '../../core/errors.js';
import { option } from '../../core/option-names.js';
import { type Affine, compose, IDENTITY, transformUvs } from './affine.js';
import { bringNearOrigin } from './far-mesh.js';
import { type GltfFile, openGltf } from './gltf-file.js';
import {
  affineOf,
  covers,
  poseDirections,
  posePositions,
  readAttribute,
  readTriangles,
  type WorldOf,
} from './gltf-geometry.js';
import { type GltfMaterial, readGltfMaterial } from './gltf-materials.js';
import { checkTriangleCount, type Part, placeMaps, stillMesh } from './parts.js';
import { type MeshContext, type MeshSource, NO_MATERIAL, VERTEX_COLOURED, Y_UP } from './source.js';

type PosedPart = Omit<Part, 'positions'> & { positions: Float64Array };

/** glTF 2.0 and GLB: the default scene, in the pose in which it was saved. */
export async function readGltf(bytes: Uint8Array, context: MeshContext): Promise<MeshSource> {
  const library = await import('@gltf-transform/core');
  try {
    const file = await openGltf(bytes, context);
    const posed = readScene(await readDocument(file, library), file, context);
    const notes = bringNearOrigin(posed.map(({ positions, triangles }) => ({ positions, corners: triangles })));
    if (file.json.extensionsUsed?.includes('EXT_mesh_gpu_instancing')) {
      notes.push('copies made by EXT_mesh_gpu_instancing are left out');
    }
    const parts = posed.map((part) => ({ ...part, positions: new Float32Array(part.positions) }));
    return stillMesh(Y_UP, parts, notes);
  } catch (error) {
    // JSON can be of the wrong shape in more ways than are worth checking for one by one.
    if (error instanceof VoxtoolError || !(error instanceof Error)) throw error;
    throw damaged('glTF', `its parts do not fit together (${error.message})`);
  }
}

/** The library gets the geometry and the scene with every buffer at hand, so that it opens nothing by itself. */
function readDocument(
  { json, buffers }: GltfFile,
  { WebIO }: typeof import('@gltf-transform/core'),
): Promise<Document> {
  const { accessors, bufferViews, meshes, skins, scenes, scene } = json;
  return new WebIO().readJSON({
    json: {
      ...{ asset: { version: '2.0' }, accessors, bufferViews, meshes, skins, scenes, scene },
      nodes: json.nodes?.map((node) => ({ ...node, camera: undefined })),
      materials: json.materials?.map(() => ({})),
      buffers: buffers.map(({ length }, index) => ({ uri: `buffer${index}`, byteLength: length })),
    },
    resources: Object.fromEntries(buffers.map((bytes, index) => [`buffer${index}`, bytes as Uint8Array<ArrayBuffer>])),
  });
}

function readScene(document: Document, file: GltfFile, context: MeshContext): PosedPart[] {
  const root = document.getRoot();
  const definitions = file.json.materials ?? [];
  const materials = new Map(
    root
      .listMaterials()
      .map((material, index) => [material, readGltfMaterial(definitions[index], index, file, context)]),
  );
  const worldOf = placeNodes(root.listNodes(), file);
  const parts: PosedPart[] = [];
  let triangleCount = 0;
  let hasInvisible = false;
  for (const node of shownNodes(document)) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const own = primitive.getMaterial();
      const plain = { material: primitive.getAttribute('COLOR_0') ? VERTEX_COLOURED : NO_MATERIAL, uvSet: 0 };
      const material: GltfMaterial = (own && materials.get(own)) ?? plain;
      const isLeftOut = material.invisible === true && context.alpha !== 'ignore';
      hasInvisible ||= isLeftOut;
      const part = isLeftOut ? undefined : readPart(primitive, material, node, worldOf, context);
      if (!part) continue;
      triangleCount += Math.max(part.triangles.length / 3, part.positions.length / 9);
      checkTriangleCount(Math.ceil(triangleCount));
      parts.push(part);
    }
  }
  if (parts.length > 0 || !hasInvisible) return parts;
  throw new VoxtoolError('unsupported', 'all of its faces are transparent', {
    hint: `Use ${option('alpha', 'ignore')}.`,
  });
}

/** The nodes of the default scene, or of the first. A file without scenes shows every node, or else every mesh. */
function shownNodes(document: Document): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  if (!scene) {
    return root.listNodes().length > 0
      ? root.listNodes()
      : root.listMeshes().map((mesh) => document.createNode().setMesh(mesh));
  }
  const nodes: Node[] = [];
  scene.traverse((node) => nodes.push(node));
  return nodes;
}

/** A stored matrix is taken from the JSON, as the library would split it into a move, a turn and a scale. */
function placeNodes(nodes: Node[], { json }: GltfFile): WorldOf {
  const matrices = new Map(nodes.map((node, index) => [node, json.nodes?.[index].matrix ?? node.getMatrix()]));
  const placed = new Map<Node, Affine | undefined>();
  return function worldOf(node: Node): Affine {
    const known = placed.get(node);
    if (known) return known;
    if (placed.has(node)) throw damaged('glTF', 'a node is its own parent');
    placed.set(node, undefined);
    const parent = node.getParentNode();
    const world = compose(parent ? worldOf(parent) : IDENTITY, affineOf(matrices.get(node) ?? node.getMatrix()));
    placed.set(node, world);
    return world;
  };
}

function readPart(
  primitive: Primitive,
  { material, placement = IDENTITY, uvSet }: GltfMaterial,
  node: Node,
  worldOf: WorldOf,
  { surface }: MeshContext,
): PosedPart | undefined {
  const [stored, uvs, colours] = ['POSITION', `TEXCOORD_${uvSet}`, 'COLOR_0'].map((name) =>
    primitive.getAttribute(name),
  );
  if (!stored) return undefined;
  const count = stored.getCount();
  const triangles = readTriangles(primitive, count);
  if (triangles.length === 0) return undefined;
  return {
    positions: posePositions(primitive, stored, node, worldOf),
    uvs: uvs ? transformUvs(placement, readAttribute(uvs, 2, count)) : undefined,
    colours: colours ? readAttribute(colours, 3, count) : undefined,
    ...(surface?.normals && poseDirections(primitive, count, node, worldOf, material.maps?.normal !== undefined)),
    mapUvs: placeMaps(material, (map) => {
      const own = primitive.getAttribute(`TEXCOORD_${map.uvSet}`);
      return covers(own, 2, count) ? transformUvs(map.placement ?? IDENTITY, readAttribute(own, 2, count)) : undefined;
    }),
    triangles,
    material,
  };
}
