// Which of an FBX's meshes are shown, and the limits that can be told before their lists are unpacked.
import { hasSignature } from '../../core/byte-reader.js';
import type { FileParts } from '../../core/lookup.js';
import { partsReader } from '../../core/parts-reader.js';
import { checkListSize, parseBinaryFbx } from './fbx-binary.js';
import { type FbxNode, listNodes } from './fbx-nodes.js';
import { listIn } from './fbx-records.js';
import { type FbxObject, linked, numberOf, readScene } from './fbx-scene.js';
import { checkTextLength } from './lines.js';
import { checkTriangleCount, withoutHidden } from './parts.js';

/** Loading a smaller file costs less than going through its records twice. */
const LEAST_PRECHECKED_BYTES = 100_000_000;

/** The limits that the length of a text FBX can break, and those that the records of a binary one do. */
export function precheckFbx(opening: Uint8Array, file: FileParts): void {
  if (!hasSignature(opening, 'Kaydara')) checkTextLength(file.length);
  else if (file.length >= LEAST_PRECHECKED_BYTES) {
    shownMeshes(listNodes(readScene(parseBinaryFbx(partsReader(file, 'FBX')))), new Set());
  }
}
/** A node is hidden with its parent. Of a group's levels of detail, the first is the finest. */
export function shownMeshes(nodes: FbxNode[], notes: Set<string>): { parent: number; object: FbxObject }[] {
  const states: { hidden: boolean; isCoarse: boolean }[] = [];
  for (const [place, { model, parent = -1 }] of nodes.entries()) {
    const isLaterLevel = nodes[parent]?.model.subtype === 'LodGroup' && nodes[place - 1].parent === parent;
    if (isLaterLevel) notes.add('took only the finest level of detail');
    states.push({
      hidden: states[parent]?.hidden || numberOf(model, 'Visibility', 1) === 0 || numberOf(model, 'Show', 1) === 0,
      isCoarse: states[parent]?.isCoarse || isLaterLevel,
    });
  }
  const meshes = nodes.flatMap(({ model }, parent) =>
    linked(model.children, 'Geometry', 'Mesh').map((object) => ({ parent, object, ...states[parent] })),
  );
  const visible = withoutHidden(meshes.filter(({ isCoarse }) => !isCoarse));
  for (const note of visible.notes) notes.add(note);
  checkStatedSizes(visible.shown.map(({ object }) => object));
  return visible.shown;
}

/** Where polygons end is not stated, so each is taken for a triangle, which gives the fewest. */
function checkStatedSizes(meshes: FbxObject[]): void {
  const corners = meshes.reduce((sum, { record }) => sum + (listIn(record, 'PolygonVertexIndex').count ?? 0), 0);
  checkTriangleCount(Math.floor(corners / 3));
  for (const { record } of meshes) checkListSize(listIn(record, 'Vertices').size ?? 0);
}
