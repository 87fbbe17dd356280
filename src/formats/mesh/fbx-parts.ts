// From the meshes of an FBX's nodes to the parts of a rig.
import { oncePer } from '../../core/once.js';
import { type Affine, compose, IDENTITY, transformUvs, translation } from './affine.js';
import {
  bind,
  type FbxSkin,
  morphsOf,
  placeJoints,
  readShapeChannels,
  readSkin,
  type ShapeChannel,
} from './fbx-deformers.js';
import {
  type Attribute,
  type FbxMesh,
  readColours,
  readMesh,
  readNormals,
  readSmoothing,
  readUvs,
} from './fbx-geometry.js';
import { type FbxMaterial, type FbxTexture, type MaterialContext, readMaterial } from './fbx-materials.js';
import { type FbxNode, geometricPlace } from './fbx-nodes.js';
import { type FbxObject, linked } from './fbx-scene.js';
import { shownMeshes } from './fbx-shown.js';
import { checkTriangleCount, flipV, gather, sequence } from './parts.js';
import type { RigPart } from './rig.js';
import { NO_MATERIAL, VERTEX_COLOURED } from './source.js';

/** A mesh as one node shows it. In the rig it is a node of its own, after those of the models. */
export interface Instance {
  /** The place of its model among the nodes. */
  parent: number;
  place: Affine;
  channels: ShapeChannel[];
  parts: RigPart[];
}

/** All that the instances of a mesh share. */
interface Geometry {
  mesh: FbxMesh;
  skin?: FbxSkin;
  channels: ShapeChannel[];
  uvsIn(set: string): Attribute;
  colours: Attribute;
  normals?: Attribute;
  smoothing?: ReturnType<typeof readSmoothing>;
}

/** The meshes that are shown, with a part for each material. */
export function readInstances(nodes: FbxNode[], context: MaterialContext): Instance[] {
  const nodeOf = new Map(nodes.map(({ model }, place) => [model, place]));
  const geometryOf = oncePer((object: FbxObject) => readGeometry(object, nodeOf, context));
  const materialOf = oncePer((object: FbxObject) => readMaterial(object, context));
  const shown = shownMeshes(nodes, context.notes).map((one) => ({ ...one, geometry: geometryOf(one.object) }));
  const slots = shown.flatMap(({ geometry }) => [...geometry.mesh.slots.values()]);
  checkTriangleCount(slots.reduce((sum, corners) => sum + corners.length / 3, 0));
  const tally = { numbers: 0 };
  return shown.map(({ parent, geometry }, number) => {
    const { mesh, skin, channels } = geometry;
    const { model } = nodes[parent];
    const node = nodes.length + number;
    const place = compose(geometricPlace(model), translation(mesh.origin));
    const materials = linked(model.children, 'Material');
    const joints = skin ? placeJoints(skin, node, place) : [];
    const parts = [...mesh.slots].map(([slot, corners]): RigPart => {
      const vertices = corners.map((corner) => mesh.vertices[corner]);
      const material = materials[slot] ?? materials.at(0);
      return {
        ...paintOf(geometry, corners, material && materialOf(material)),
        node,
        positions: gather(mesh.positions, 3, vertices),
        triangles: sequence(corners.length),
        binding: skin && { joints, ...bind(skin, vertices) },
        morphs: morphsOf(channels, vertices, Math.floor(mesh.positions.length / 3), tally),
      };
    });
    return { parent, place, channels, parts };
  });
}

function readGeometry(
  object: FbxObject,
  nodeOf: Map<FbxObject, number>,
  { surface, notes }: MaterialContext,
): Geometry {
  const mesh = readMesh(object.record);
  return {
    mesh,
    skin: readSkin(object, mesh.positions.length / 3, nodeOf),
    channels: readShapeChannels(object),
    uvsIn: oncePer((set: string) => readUvs(mesh, set)),
    colours: readColours(mesh, notes),
    ...(surface?.normals && { normals: readNormals(mesh), smoothing: readSmoothing(mesh) }),
  };
}

function paintOf(
  geometry: Geometry,
  corners: number[],
  own: FbxMaterial | undefined,
): Pick<RigPart, 'material' | 'uvs' | 'mapUvs' | 'colours' | 'normals' | 'smoothing'> {
  const uvsFor = (texture?: FbxTexture): Float32Array | undefined => {
    const uvs = geometry.uvsIn(texture?.set ?? '')(corners);
    return uvs && flipV(transformUvs(texture?.placement ?? IDENTITY, uvs));
  };
  const { skin, ...maps } = own?.textures ?? {};
  const [colours, normals] = [geometry.colours(corners), geometry.normals?.(corners)];
  return {
    material: own?.material ?? (colours ? VERTEX_COLOURED : NO_MATERIAL),
    uvs: uvsFor(skin),
    mapUvs: Object.fromEntries(Object.entries(maps).map(([kind, texture]) => [kind, texture && uvsFor(texture)])),
    colours,
    normals,
    smoothing: normals ? undefined : geometry.smoothing?.(corners),
  };
}
