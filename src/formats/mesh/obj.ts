import { srgbToLinear } from '../../core/colour.js';
import { hasLostLetters, recodedName } from '../../core/find-files.js';
import { folderOf } from '../../core/paths.js';
import { openingOf, plural } from '../../core/text.js';
import { clamp } from '../../core/vec.js';
import { IDENTITY, transformUvs } from './affine.js';
import { bringNearOrigin } from './far-mesh.js';
import { textOf, unquote, withoutComment } from './lines.js';
import { type MaterialLibrary, readLibraries } from './mtl.js';
import { type FaceGroup, type ObjFile, parseObj } from './obj-file.js';
import { checkTriangleCount, flipV, gather, type Part, placeMaps, sequence, stillMesh } from './parts.js';
import {
  type MeshContext,
  type MeshSource,
  NEUTRAL_GREY,
  NO_MATERIAL,
  type PlacedMaterial,
  VERTEX_COLOURED,
  Y_UP,
} from './source.js';

/** Whether the text has a vertex of an OBJ's. */
export const isObj = (bytes: Uint8Array): boolean => /^[ \t]*v([ \t]+[-+.\d][-+.,\de]*){3}/im.test(openingOf(bytes));

/** Wavefront OBJ with its MTL files. Points, lines and curves are passed over. */
export async function readObj(bytes: Uint8Array, context: MeshContext): Promise<MeshSource> {
  const { triangulate } = await import('./polygon.js');
  const file = parseObj(textOf(bytes), context.surface?.normals, context.needsNames);
  const groups = [...file.groups.values()];
  checkTriangleCount(groups.reduce((sum, { vertices, sizes }) => sum + vertices.length - 2 * sizes.length, 0));
  const colours = lightOfColours(file);
  const library = readLibraries(file.libraries, context);
  const objects = groups.map(({ vertices }) => ({ positions: file.positions, corners: vertices }));
  const notes = [...spareVertexNotes(file), ...bringNearOrigin(objects)];
  if (library.materials.size > 0 && !colours && groups.every(({ material }) => material === '')) {
    notes.push('no "usemtl" line comes before its faces, so they take nothing from its MTL file');
  }
  const parts = groups.map((group): Part => {
    const { material, placement } = findMaterial(group.material, library, colours !== undefined, context);
    const { vertices, uvs, normals, smoothing } = trianglesOf(group, file.positions, triangulate);
    const place = (by = IDENTITY): Float32Array | undefined =>
      uvs.length > 0 ? flipV(transformUvs(by, gather(file.uvs, 2, uvs))) : undefined;
    return {
      positions: gather(file.positions, 3, vertices),
      uvs: place(placement),
      mapUvs: placeMaps(material, (map) => place(map.placement)),
      normals: file.shading?.normals.length ? gather(file.shading.normals, 3, normals) : undefined,
      smoothing: file.shading?.bits.size ? Uint32Array.from(smoothing) : undefined,
      colours: colours && gather(colours, 3, vertices),
      triangles: sequence(vertices.length),
      material,
      names: group.names,
    };
  });
  return stillMesh(Y_UP, parts, [...notes, ...new Set(library.notes)]);
}

/** Faces follow their vertices, so a file that was cut at the end of a line has some left over. */
function spareVertexNotes({ positions, highest }: ObjFile): string[] {
  const spare = positions.length / 3 - highest.vertex.index - 1;
  return spare >= 3 ? [`no face uses its last ${plural(spare, 'vertex', 'vertices')}: it may be truncated`] : [];
}

/** What each corner has, once the polygons are cut into triangles. */
function trianglesOf(
  group: FaceGroup,
  positions: number[],
  triangulate: (vertices: number[], positions: number[]) => number[],
): Omit<FaceGroup, 'material' | 'names' | 'sizes'> {
  if (group.vertices.length === 3 * group.sizes.length) return group;
  const vertices: number[] = [];
  const uvs: number[] = [];
  const normals: number[] = [];
  const smoothing: number[] = [];
  let first = 0;
  for (const size of group.sizes) {
    const corners = size === 3 ? [0, 1, 2] : triangulate(group.vertices.slice(first, first + size), positions);
    for (const corner of corners) {
      vertices.push(group.vertices[first + corner]);
      if (group.uvs.length > 0) uvs.push(group.uvs[first + corner]);
      if (group.normals.length === 0) continue;
      normals.push(group.normals[first + corner]);
      smoothing.push(group.smoothing[first + corner]);
    }
    first += size;
  }
  return { vertices, uvs, normals, smoothing };
}

/** Vertex colours are sRGB, from 0 to 1 or from 0 to 255. A vertex without one is white. */
function lightOfColours({ colours, positions }: ObjFile): Float32Array | undefined {
  if (colours.length === 0) return undefined;
  const full = colours.some((value) => value >= 2 && Number.isFinite(value)) ? 255 : 1;
  const light = (i: number): number => srgbToLinear(clamp((colours[i] ?? full) / full, 0, 1));
  return new Float32Array(positions.length).map((_, i) => light(i));
}

/** A name without what an edit by hand may change: letter case, the kind of blanks, quotes and a comment. */
function plainName(name: string): string {
  return unquote(withoutComment(name)).replace(/\s+/g, ' ').toLowerCase();
}

/** The one of `names` that an edit by hand, or saving one of the two files in a code page, may have parted from `name`. */
function nearName(name: string, names: string[]): string {
  const edited = names.find((other) => plainName(other) === plainName(name));
  return edited ?? recodedName(name, hasLostLetters(name) ? names : names.filter(hasLostLetters)) ?? name;
}

/** A material whose library is lost counts as a missing skin, as the model would otherwise come out blank. */
function findMaterial(
  name: string,
  library: MaterialLibrary,
  hasColours: boolean,
  { path }: MeshContext,
): PlacedMaterial {
  const { materials, missing, notes } = library;
  const known = materials.get(name) ?? materials.get(nearName(name, [...materials.keys()]));
  if (known) return known;
  if (hasColours) return { material: VERTEX_COLOURED };
  if (/^(|none|\(null\)|default)$/i.test(name)) return { material: NO_MATERIAL };
  if (missing.length > 0) {
    const skin = { name: missing[0], status: 'missing' as const, searched: [folderOf(path)] };
    return { material: { name, colour: NEUTRAL_GREY, skin } };
  }
  notes.push(`no MTL file defines the material "${name}", so it is grey`);
  return { material: { name, colour: NEUTRAL_GREY } };
}
