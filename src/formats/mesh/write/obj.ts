import type { ArchiveEntry } from '../../../core/archive.js';
import { ByteWriter } from '../../../core/byte-writer.js';
import { EXPORT_MARK, type Quads } from './quads.js';
import { swatchPlace } from './swatch.js';

const utf8 = (lines: readonly string[]): Uint8Array => new TextEncoder().encode(`${lines.join('\n')}\n`);

/** The lines of an OBJ that do not depend on its name. Quads share their vertices. */
export function writeObjGeometry({ positions, normals, indices }: Quads): Uint8Array {
  const lists = { v: new Map<string, number>(), vt: new Map<string, number>(), vn: new Map<string, number>() };
  const numberOf = (list: Map<string, number>, values: ArrayLike<number>): number => {
    const line = Array.from(values, (value) => Number(value.toFixed(8))).join(' ');
    return list.get(line) ?? list.set(line, list.size + 1).size;
  };
  const faces = Array.from(indices, (index, quad) => {
    const [right, down] = swatchPlace(index);
    const uv = numberOf(lists.vt, [right, 1 - down]);
    const normal = numberOf(lists.vn, normals.subarray(12 * quad, 12 * quad + 3));
    const corners = [0, 3, 6, 9].map((at) => numberOf(lists.v, positions.subarray(12 * quad + at, 12 * quad + at + 3)));
    return `f ${corners.map((vertex) => `${vertex}/${uv}/${normal}`).join(' ')}`;
  });
  const listed = Object.entries(lists).flatMap(([word, list]) => [...list.keys()].map((line) => `${word} ${line}`));
  return utf8([...listed, 'usemtl voxels', ...faces]);
}

/** The MTL and the picture that go beside an OBJ called `name`. */
export function objCompanions(name: string, swatch: Uint8Array): ArchiveEntry[] {
  const picture = `${name}-colours.png`;
  const material = [`# ${EXPORT_MARK}`, 'newmtl voxels', 'Kd 1 1 1', 'Ks 0 0 0', 'illum 1', `map_Kd ./${picture}`];
  return [
    { name: `${name}.mtl`, bytes: utf8(material) },
    { name: picture, bytes: swatch },
  ];
}

/** A whole OBJ, which finds the {@link objCompanions} of `name`. */
export function finishObj(name: string, geometry: Uint8Array): Uint8Array {
  const head = utf8([`# ${EXPORT_MARK}`, `mtllib ${name}.mtl`]);
  return new ByteWriter(head.length + geometry.length).bytes(head).bytes(geometry).finish();
}
