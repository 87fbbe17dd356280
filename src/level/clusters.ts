// Vis takes time by the square of the portals, and in the open most of that only finds that all sees all. So there it
// runs on clusters: subtrees, which are convex, and are taken to have nothing inside that blocks sight.

import { groupBy } from '../core/lists.js';
import { type Vec3, vec3 } from '../core/vec.js';
import { type CompiledLevel, leafOfChild, type Portal, SOLID } from './level.js';
import { normalOf, planeAt } from './planes.js';
import { leafAt } from './queries.js';
import { traceRay } from './trace.js';
import { hullOf } from './winding.js';

/** Groups of leaves that share a PVS. */
export interface Clusters {
  count: number;
  clusterOfLeaf: Int32Array;
  /** Their `front` and `back` are clusters. */
  portals: Portal[];
}

/** An open area is a subtree of at least this many leaves, between which this share of some trial rays are free. */
const [LEAST_OPEN_LEAVES, RAYS, LEAST_FREE_SHARE] = [256, 64, 0.75];

/** Rough ground is part of a mesh with more than this many portals, where the mean leaf has more than so many of them. */
const [MANY_PORTALS, ROUGH_PORTALS] = [4000, 6];

/** A cluster has at most this share of its open area's leaves. */
const CLUSTER_SHARE = 1 / 64;

/** Steps that spread pairs evenly over a square: the inverses of the plastic number and of its square. */
const PAIR_STEPS = [0.754877666, 0.569840291];

/** The same for points in a cube. */
const POINT_STEPS = [0.819172513, 0.671043607, 0.549700478];

/** Outside open areas each leaf is a cluster of its own. */
export function findClusters(level: CompiledLevel): Clusters {
  const firsts = Int32Array.from(level.leaves.keys());
  const waiting = [{ child: 0, most: 1 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const leaves = leavesUnder(level, next.child);
    const isNewArea = next.most === 1 && isOpenArea(level, next.child, leaves);
    const most = isNewArea ? CLUSTER_SHARE * leaves.length : next.most;
    if (leaves.length <= most) for (const leaf of leaves) firsts[leaf] = leaves[0];
    else if (most > 1 || leaves.length > LEAST_OPEN_LEAVES) {
      for (const side of [1, 2]) waiting.push({ child: level.nodes[3 * next.child + side], most });
    }
  }
  const numbers = new Map([...new Set(firsts)].map((first, cluster) => [first, cluster]));
  const clusterOfLeaf = firsts.map((first) => numbers.get(first) as number);
  return { count: numbers.size, clusterOfLeaf, portals: portalsBetween(level, clusterOfLeaf) };
}

/** The PVS of the leaves, from that of their clusters. */
export function pvsOfLeaves({ count, clusterOfLeaf }: Clusters, ofClusters: Uint32Array): Uint32Array {
  const leaves = clusterOfLeaf.length;
  if (count === leaves) return ofClusters;
  const [words, clusterWords] = [Math.ceil(leaves / 32), Math.ceil(count / 32)];
  const pvs = new Uint32Array(leaves * words);
  for (const [cluster, members] of groupBy([...clusterOfLeaf.keys()], (leaf) => clusterOfLeaf[leaf])) {
    const row = new Uint32Array(words);
    for (let leaf = 0; leaf < leaves; leaf++) {
      const other = clusterOfLeaf[leaf];
      if (ofClusters[cluster * clusterWords + (other >> 5)] & (1 << other)) row[leaf >> 5] |= 1 << leaf;
    }
    for (const leaf of members) pvs.set(row, leaf * words);
  }
  return pvs;
}

function leavesUnder({ nodes }: CompiledLevel, top: number): number[] {
  const leaves: number[] = [];
  const waiting = [top];
  for (let child = waiting.pop(); child !== undefined; child = waiting.pop()) {
    if (child >= 0) waiting.push(nodes[3 * child + 1], nodes[3 * child + 2]);
    else if (child !== SOLID) leaves.push(leafOfChild(child));
  }
  return leaves;
}

function isOpenArea(level: CompiledLevel, node: number, leaves: number[]): boolean {
  if (leaves.length < LEAST_OPEN_LEAVES) return false;
  const portals = leaves.reduce((sum, leaf) => sum + level.leaves[leaf].portals.length, 0);
  const isRough = level.twoSided && level.portals.length > MANY_PORTALS && portals > ROUGH_PORTALS * leaves.length;
  // The leaves of rough ground are mostly slivers along it, from which little is in sight.
  const ends = isRough ? pointsIn(level, node, new Set(leaves)) : leaves.map((leaf) => level.leaves[leaf].centre);
  let free = 0;
  for (let ray = 1; ray <= RAYS && ends.length > 1; ray++) {
    const [from, to] = PAIR_STEPS.map((step) => ends[Math.floor(((ray * step) % 1) * ends.length)]);
    if (!traceRay(level, from, to)) free++;
  }
  // The ground of a mesh may have air on both sides, and then stops half of the rays. Mountains stop more, but vis
  // would take minutes over their portals.
  const allowance = (level.twoSided ? 0.5 : 1) * (isRough ? Math.sqrt(MANY_PORTALS / level.portals.length) : 1);
  return free >= LEAST_FREE_SHARE * RAYS * allowance;
}

/** Those of some points spread evenly through a node's box that lie in its leaves. */
function pointsIn(level: CompiledLevel, node: number, leaves: Set<number>): Vec3[] {
  const box = level.nodeBounds.subarray(6 * node);
  const pointAt = (i: number): Vec3 =>
    vec3((axis) => box[axis] + ((i * POINT_STEPS[axis]) % 1) * (box[axis + 3] - box[axis]));
  return Array.from({ length: 4 * RAYS }, (_, i) => pointAt(i + 1)).filter((point) => leaves.has(leafAt(level, point)));
}

/** Two subtrees meet only in the plane of the node that parts them, so the hull of their portals stands for them all. */
function portalsBetween({ portals, planes }: CompiledLevel, clusterOfLeaf: Int32Array): Portal[] {
  const outer = portals
    .map((portal) => ({ ...portal, front: clusterOfLeaf[portal.front], back: clusterOfLeaf[portal.back] }))
    .filter(({ front, back }) => front !== back);
  return [...groupBy(outer, ({ front, back }) => front * clusterOfLeaf.length + back).values()].flatMap((group) => {
    if (group.length === 1) return group;
    const windings = group.map(({ points }) => points);
    const points = hullOf(windings, normalOf(planeAt(planes, group[0].plane)));
    return points.length >= 9 ? { ...group[0], points } : group;
  });
}
