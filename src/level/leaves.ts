import { scale, type Vec3 } from '../core/vec.js';
import type { Cells, Flood } from './flood.js';
import { isWide } from './gaps.js';
import { type CompiledLevel, type Face, type Leaf, type Level, leafOfChild, type Portal, SOLID } from './level.js';
import { normalOf, planeAt } from './planes.js';
import { BORDER_EPSILON, centreOfCell, pushDown } from './portals.js';
import type { Tree } from './tree.js';
import { boundsOf, hullOf } from './winding.js';

/** Turns the cells that sight can pass through into leaves, with their faces and portals. All else becomes `SOLID`. */
export function assemble(level: Level, cells: Cells, { contents, start, leak }: Flood): CompiledLevel {
  const { tree } = cells;
  const [air, sky] = ['air', 'sky'].map((kind) => [...contents.keys()].filter((cell) => contents[cell] === kind));
  const leafOfCell = new Int32Array(tree.cellCount).fill(SOLID);
  const kept = [...air, ...sky];
  for (const [leaf, cell] of kept.entries()) leafOfCell[cell] = leaf;
  const leaves = kept.map((cell): Leaf => ({ centre: centreOfCell(cells.borders[cell]), faces: [], portals: [] }));
  const boxes = kept.map((cell) => boundsOf(cells.borders[cell].map(({ points }) => points)));
  const leafBounds = Float64Array.from(boxes.flatMap(({ min, max }) => [...min, ...max]));

  const faces: Face[] = [];
  for (const face of level.faces) {
    const touched = new Set(cellsTouched(level, tree, face, level.twoSided).map((cell) => leafOfCell[cell]));
    touched.delete(SOLID);
    for (const leaf of touched) leaves[leaf].faces.push(faces.length);
    if (touched.size > 0) faces.push(face);
  }
  const portals = openPortals(level, cells, leafOfCell);
  for (const [number, { front, back }] of portals.entries()) {
    for (const leaf of [front, back]) leaves[leaf].portals.push(number);
  }

  const nodes = Int32Array.from(tree.nodes, (value, i) =>
    i % 3 > 0 && value < 0 ? leafOfChild(leafOfCell[leafOfChild(value)]) : value,
  );
  const { frame, epsilon, twoSided, overlaps } = level;
  return {
    ...{ frame, epsilon, twoSided, overlaps, start, leak },
    ...{ planes: tree.planes, nodes, leafBounds, nodeBounds: boundsOfNodes(nodes, leafBounds) },
    ...{ faces, bounds: boundsOf(faces.map(({ points }) => points)), leaves, openLeaves: air.length, portals },
  };
}

/** The cells in front of a face, and with `bothSides` those behind it as well. */
export function cellsTouched({ epsilon }: Level, tree: Tree, face: Face, bothSides: boolean): number[] {
  const cells: number[] = [];
  const normal = normalOf(planeAt(tree.planes, face.plane));
  const ways: Vec3[] = bothSides ? [normal, scale(normal, -1)] : [normal];
  for (const facing of ways) pushDown(tree, 0, face.points, facing, epsilon, (cell) => cells.push(cell));
  return cells;
}

/** The borders between two leaves, each shrunk to the hull of what the opaque faces leave of it. */
function openPortals({ epsilon }: Level, { tree, allBorders, gapsOf }: Cells, leafOfCell: Int32Array): Portal[] {
  const portals: Portal[] = [];
  for (const border of allBorders) {
    const [front, back] = [leafOfCell[border.front], leafOfCell[border.back]];
    if (front === SOLID || back === SOLID) continue;
    const gaps = gapsOf(border, (face) => face.opaque).filter((gap) => isWide(gap, BORDER_EPSILON));
    if (gaps.length === 0) continue;
    const isWhole = gaps.length === 1 && isWide(gaps[0], epsilon);
    const points = isWhole ? gaps[0] : hullOf(gaps, normalOf(planeAt(tree.planes, border.plane)));
    if (points.length >= 9) portals.push({ points, plane: border.plane, front, back });
  }
  // The windows of full vis grow in the order of the portals, which is that of their leaves.
  return portals.sort((a, b) => Math.min(a.front, a.back) - Math.min(b.front, b.back));
}

function boundsOfNodes(nodes: Int32Array, leafBounds: Float64Array): Float64Array {
  const bounds = new Float64Array(2 * nodes.length).map((_, i) => (i % 6 < 3 ? Infinity : -Infinity));
  for (let node = nodes.length / 3 - 1; node >= 0; node--) {
    for (const child of nodes.subarray(3 * node + 1, 3 * node + 3).filter((child) => child !== SOLID)) {
      const box = child >= 0 ? bounds.subarray(6 * child) : leafBounds.subarray(6 * leafOfChild(child));
      for (let i = 0; i < 6; i++) bounds[6 * node + i] = (i < 3 ? Math.min : Math.max)(bounds[6 * node + i], box[i]);
    }
  }
  return bounds;
}
