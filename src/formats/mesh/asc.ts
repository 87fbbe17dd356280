import { damaged } from '../../core/errors.js';
import { openingOf, plural } from '../../core/text.js';
import { colourInName } from './asc-colours.js';
import { bringNearOrigin } from './far-mesh.js';
import { forEachLine, parseDecimal, textOf, unquote } from './lines.js';
import {
  checkIndices,
  flipV,
  gather,
  groupCorners,
  groupSmoothing,
  type Part,
  sequence,
  stillMesh,
  withoutHidden,
} from './parts.js';
import { type MeshOptions, type MeshSource, NEUTRAL_GREY, NO_MATERIAL, type SourceMaterial, Z_UP } from './source.js';

const MESH_LINE = /^tri-mesh\W*vertices\s*:\s*(\d+)\W*faces\s*:\s*(\d+)/i;

/** A label of one letter and its value. The edge flags `AB:`, `BC:` and `CA:` do not match. */
const FIELD = /(?<![a-z])([a-z])\s*:\s*([^\s:]+?),?(?=\s|$|[a-z]{1,2}:)/gi;

interface TriMesh {
  /** Where it starts in the file. */
  line: number;
  name: string;
  vertexCount: number;
  faceCount: number;
  hidden: boolean;
  positions: number[];
  uvs: number[];
  corners: number[];
  faceMaterials: (string | undefined)[];
  /** For each face, the list of its smoothing groups as it is written. */
  smoothing: string[];
}

/** Whether the text has a mesh of 3D Studio's. Other formats use the extension too. */
export const isAsc = (bytes: Uint8Array): boolean => /^[ \t]*tri-mesh\b/im.test(openingOf(bytes));

/** ASC, 3D Studio's text export. Page headings, lights and cameras are passed over. */
export function readAsc(bytes: Uint8Array, { surface }: MeshOptions = {}): MeshSource {
  const text = textOf(bytes);
  const meshes = readMeshes(text);
  if (meshes.length === 0) {
    throw damaged('ASC', 'it has no "Tri-mesh" line', { hint: "voxtool reads only 3D Studio's kind of ASC." });
  }
  if (endsEarly(text)) throw damaged('ASC', 'its last line is unfinished (truncated?)');
  const { shown, notes } = withoutHidden(meshes);
  notes.push(...bringNearOrigin(shown));
  const materials = new Map<string, SourceMaterial>();
  const materialOf = (name: string | undefined): SourceMaterial => {
    if (name === undefined) return NO_MATERIAL;
    const material = materials.get(name) ?? { name, colour: colourInName(name) ?? NEUTRAL_GREY };
    materials.set(name, material);
    return material;
  };
  const parts = shown.flatMap((mesh) => partsOf(mesh, materialOf, surface?.normals));
  const colourless = [...materials.keys()].filter((name) => !colourInName(name));
  if (colourless.length > 0) notes.push(`ASC stores no colours, so these materials are grey: ${colourless.join(', ')}`);
  return stillMesh(Z_UP, parts, notes);
}

function readMeshes(text: string): TriMesh[] {
  const meshes: TriMesh[] = [];
  let mesh: TriMesh | undefined;
  let name = '';
  forEachLine(text, (content, line) => {
    if (/^tri-mesh/i.test(content)) {
      const counts = MESH_LINE.exec(content);
      if (!counts) throw damaged('ASC', 'a "Tri-mesh" line lacks its counts', { line });
      const [vertexCount, faceCount, hidden] = [Number(counts[1]), Number(counts[2]), /hidden/i.test(content)];
      mesh = {
        line,
        name,
        vertexCount,
        faceCount,
        hidden,
        positions: [],
        uvs: [],
        corners: [],
        faceMaterials: [],
        smoothing: [],
      };
      meshes.push(mesh);
    } else if (/^named\s+object/i.test(content)) {
      mesh = undefined;
      name = unquote(content.slice(content.indexOf(':') + 1).trim());
    } else if (mesh) readMeshLine(content, line, mesh);
  });
  for (const { line, vertexCount, faceCount, positions, corners } of meshes) {
    if (positions.length === vertexCount * 3 && corners.length === faceCount * 3) continue;
    const listed = `${plural(vertexCount, 'vertex', 'vertices')} and ${plural(faceCount, 'face')}`;
    const found = `${positions.length / 3} and ${corners.length / 3}`;
    throw damaged('ASC', `an object should have ${listed}, but has ${found} (truncated?)`, { line });
  }
  return meshes;
}

/** Each object states its counts, but a file does not count its objects: a cut between them shows only at the end. */
function endsEarly(text: string): boolean {
  const lines = text.slice(-1024).trimEnd().toLowerCase().split('\n');
  const last = lines[lines.length - 1].trim();
  if (/^named\s+object/.test(last) || /^material\s*:\s*("[^"]*)?$/.test(last)) return true;
  if (['material', 'named object', 'smoothing'].some((label) => last !== '' && label.startsWith(last))) return true;
  const faces = lines.filter((line) => /^\s*face\s*\d/.test(line));
  const [before, final] = faces.slice(-2).map((line) => line.split(/:\s*\d/).length);
  return !text.endsWith('\n') && last.startsWith('face') && final < before;
}

function readMeshLine(content: string, line: number, mesh: TriMesh): void {
  if (/^vertex\s*\d/i.test(content)) {
    const fields = readFields(content);
    mesh.positions.push(...pickFields(fields, 'XYZ', line));
    if (fields.has('U')) mesh.uvs.push(...pickFields(fields, 'UV', line));
  } else if (/^face\s*\d/i.test(content)) {
    const corners = pickFields(readFields(content), 'ABC', line);
    if (!corners.every(Number.isInteger)) throw damaged('ASC', 'a vertex number is not whole', { line });
    mesh.corners.push(...corners);
    mesh.faceMaterials.push(undefined);
    mesh.smoothing.push('');
  } else if (/^material\s*:/i.test(content) && mesh.faceMaterials.length > 0) {
    mesh.faceMaterials[mesh.faceMaterials.length - 1] = unquote(content.slice(content.indexOf(':') + 1).trim());
  } else if (/^smoothing/i.test(content) && mesh.smoothing.length > 0) {
    mesh.smoothing[mesh.smoothing.length - 1] = content;
  } else if (/^hidden/i.test(content)) mesh.hidden = true;
}

function readFields(content: string): Map<string, string> {
  return new Map(Array.from(content.matchAll(FIELD), ([, label, value]) => [label.toUpperCase(), value]));
}

function pickFields(fields: Map<string, string>, labels: string, line: number): number[] {
  return Array.from(labels, (label) => {
    const value = parseDecimal(fields.get(label));
    if (Number.isFinite(value)) return value;
    const cause = fields.has(label) ? `is "${fields.get(label)}", not a finite number` : 'is missing (truncated?)';
    throw damaged('ASC', `${label} ${cause}`, { line });
  });
}

function partsOf(mesh: TriMesh, materialOf: (name: string | undefined) => SourceMaterial, isSmoothed = false): Part[] {
  const { positions, uvs, corners, faceMaterials, vertexCount } = mesh;
  checkIndices(corners, vertexCount, 'ASC');
  const nameOf = (face: number): string | undefined => faceMaterials[face];
  const smoothing = groupSmoothing(isSmoothed ? mesh.smoothing.map(bitsOfGroups) : [], nameOf);
  return [...groupCorners(corners, nameOf)].map(([name, picked]) => ({
    positions: gather(positions, 3, picked),
    uvs: uvs.length === vertexCount * 2 ? flipV(gather(uvs, 2, picked)) : undefined,
    smoothing: smoothing.get(name),
    triangles: sequence(picked.length),
    material: materialOf(name),
    names: [mesh.name],
  }));
}

/** Groups count from 1 to 32. */
function bitsOfGroups(list: string): number {
  return (list.match(/\d+/g) ?? [])
    .map(Number)
    .reduce((bits, group) => (group > 0 ? bits | (1 << (group - 1)) : bits), 0);
}
