// Whether the ports show two models alike, and if not, what differs.

import { lightToByte } from '../../core/colour.js';
import { KVX_MIPS } from '../../core/limits.js';
import type { OptionsOf } from '../../core/options.js';
import { samePalette } from '../../core/palette.js';
import { oneOf } from '../../core/values.js';
import { add, subtract, type Vec3, vec3 } from '../../core/vec.js';
import { cellPosition, type VoxelModel, voxelAt } from '../../core/voxel-model.js';
import { PIVOT_STEPS } from '../../formats/voxel/kvx.js';
import { DEFAULT_TARGET, PORT_FACTS, PORTS, type Port, TARGETS, targetOfPort } from '../../ports/index.js';
import { type ModelBox, modelAnchor } from '../../ports/placement.js';
import { CHANGE, countOf, type Overlay, overlay } from '../../voxel/diff.js';
import { type Version, versionOfMip } from './version.js';

/** What counts as a difference. */
export const DIFF_OPTIONS = {
  target: { describe: 'Count only what this port shows, and not what any of them does', type: oneOf(TARGETS) },
  mips: { describe: 'Compare the smaller mips too, which software renderers draw from afar' },
} as const;

/** The values of {@link DIFF_OPTIONS}. */
export interface DiffOptions extends OptionsOf<typeof DIFF_OPTIONS> {}

/** How one model differs from another. The counts are of visible voxels. */
export interface ModelDiff {
  /** Whether they look the same in the game. */
  same: boolean;
  added: number;
  removed: number;
  recoloured: number;
  /** Those at which wrong cull bits open or close a hole. */
  holes: number;
  /** Whether the pivot lies at another point of the voxels, by `pivotShift`. */
  pivotMoved: boolean;
  pivotShift: Vec3;
  /** How many voxels higher it is drawn, in each port that draws it at another height. */
  raised: Record<string, number>;
  /** Whether only the embedded palette was recoloured, and no index. */
  paletteOnly: boolean;
  /** The smaller mips that differ, where those count. */
  mips: number[];
  before?: ModelBox;
  after?: ModelBox;
}

/** Two models with what differs between them, voxel by voxel. One that is absent was added or removed. */
export interface Comparison {
  diff: ModelDiff;
  before?: VoxelModel;
  after?: VoxelModel;
  overlay: Overlay;
}

/** The difference of two models that are alike. */
export const NO_DIFF: ModelDiff = {
  same: true,
  added: 0,
  removed: 0,
  recoloured: 0,
  holes: 0,
  pivotMoved: false,
  pivotShift: [0, 0, 0],
  raised: {},
  paletteOnly: false,
  mips: [],
};

/** Compares two versions of a model, of which one may be absent. */
export function compareModels(a: Version | undefined, b: Version | undefined, options: DiffOptions = {}): Comparison {
  const [before, after] = [a?.model, b?.model];
  const boxes = { before: before && boxOf(before), after: after && boxOf(after) };
  if (!a || !b) {
    const [removed, added] = [before, after].map((model) => model?.cells.length ?? 0);
    const all = {
      before: new Uint8Array(removed).fill(CHANGE.removed),
      after: new Uint8Array(added).fill(CHANGE.added),
    };
    const diff = { ...NO_DIFF, same: false, added, removed, ...boxes };
    return { diff, before, after, overlay: { offset: [0, 0, 0], ...all } };
  }

  const ports = PORTS.filter((port) => options.target === undefined || targetOfPort(port) === options.target);
  const heeded = heededColours(a, b, ports);
  const [first, second] = [a, b].map(({ model }) => ({ model, looks: looksOf(model, heeded) }));
  const laid = overlay(first, second);
  const { holes, reindexed } = markHoles(a, b, laid);
  const counts = {
    added: countOf(laid.after, CHANGE.added),
    removed: countOf(laid.before, CHANGE.removed),
    recoloured: countOf(laid.after, CHANGE.recoloured),
    holes,
  };
  const pivotShift = subtract(b.model.pivot, add(a.model.pivot, laid.offset));
  const placement = {
    pivotMoved: pivotShift.some(shows),
    pivotShift: vec3((axis) => (shows(pivotShift[axis]) ? pivotShift[axis] : 0)),
    raised: risesOf(a.model, b.model, laid.offset, ports),
  };
  const mips = differingMips(a, b, options);
  const isMoved = shows(pivotShift[0]) || shows(pivotShift[1]) || Object.keys(placement.raised).length > 0;
  const same = !isMoved && mips.length === 0 && !Object.values(counts).some(Boolean);
  const paletteOnly = counts.recoloured > 0 && heeded.indices && !reindexed;
  return { diff: { same, ...counts, ...placement, paletteOnly, mips, ...boxes }, before, after, overlay: laid };
}

const boxOf = ({ size, pivot }: ModelBox): ModelBox => ({ size, pivot });

/** Whether a distance is more than a KVX's rounding of its pivot. */
const shows = (voxels: number): boolean => Math.abs(voxels) > 0.5 / PIVOT_STEPS;

/** What of a voxel's colour reaches the screen: its index, and so many bits of its red, green and blue. */
interface Heeded {
  indices: boolean;
  bits: number;
}

/** Two indices of one colour still differ in shade and under a palette swap. Other formats are known by their colours. */
function heededColours(a: Version, b: Version, ports: readonly Port[]): Heeded {
  const usesOwn = ports.map((port) => PORT_FACTS[port].usesModelPalette === true);
  const formats = [a.format, b.format];
  if (formats.every((format) => format === 'kvx')) {
    return { indices: usesOwn.includes(false), bits: usesOwn.includes(true) ? 6 : 0 };
  }
  const [first, second] = [a, b].map(({ model, format }) => format !== 'kv6' && model.indexed?.palette);
  const sharesPalette = first && second ? samePalette(first, second) : false;
  return { indices: sharesPalette && usesOwn.includes(false), bits: a.format === b.format ? 8 : 6 };
}

function looksOf({ cells, colours, indexed }: VoxelModel, { indices, bits }: Heeded): Uint32Array {
  const looks = new Uint32Array(cells.length);
  for (let voxel = 0; voxel < looks.length; voxel++) {
    const index = indexed?.indices[voxel] ?? 0;
    let look = indices ? index : 0;
    for (let part = 0; part < 3; part++) {
      const byte = indexed ? indexed.palette.colours[3 * index + part] : lightToByte(colours[3 * voxel + part]);
      look = (look << 8) | (byte >> (8 - bits));
    }
    looks[voxel] = look;
  }
  return looks;
}

/** Marks the voxels that are otherwise the same and have other holes. It also tells whether any has another index. */
function markHoles(a: Version, b: Version, { offset, after }: Overlay): { holes: number; reindexed: boolean } {
  const hasHoles = a.holes.some(Boolean) || b.holes.some(Boolean);
  let [holes, reindexed] = [0, false];
  for (let voxel = 0; voxel < after.length; voxel++) {
    const isSame = after[voxel] === CHANGE.same;
    if (isSame ? !hasHoles : reindexed) continue;
    const old = voxelAt(a.model, ...subtract(cellPosition(b.model.size, b.model.cells[voxel]), offset));
    if (old < 0) continue;
    reindexed ||= a.model.indexed?.indices[old] !== b.model.indexed?.indices[voxel];
    if (!isSame || a.holes[old] === b.holes[voxel]) continue;
    after[voxel] = CHANGE.holed;
    holes++;
  }
  return { holes, reindexed };
}

/** Build goes by the box as well as the pivot, and by each in another way on a centred sprite. The tile stays the same. */
function risesOf(a: ModelBox, b: ModelBox, offset: Vec3, ports: readonly Port[]): ModelDiff['raised'] {
  const tile = { width: 0, height: 0, offset: [0, 0] } as const;
  const entries = ports.flatMap((port) => {
    const rise = [false, true]
      .map(
        (centred) =>
          modelAnchor(b, port, { tile, centred })[2] - modelAnchor(a, port, { tile, centred })[2] - offset[2],
      )
      .find(shows);
    return rise === undefined ? [] : [[port, rise]];
  });
  return Object.fromEntries(entries);
}

/** Every tool makes its own mips, so they count only if asked for, or where the lack of one makes a model vanish. */
function differingMips({ kvx: a }: Version, { kvx: b }: Version, { target, mips }: DiffOptions): number[] {
  const vanishes = PORT_FACTS[target ?? DEFAULT_TARGET].mips?.hidesMissing;
  if (!a || !b || !(mips || vanishes)) return [];
  return Array.from({ length: KVX_MIPS - 1 }, (_, below) => below + 1).filter((level) => {
    const [had, has] = [a, b].map((kvx) => kvx.mips[level]?.slabs.length > 0);
    if (!mips || !had || !has) return had !== has;
    const [before, after] = [a, b].map((kvx) => ({ ...versionOfMip(kvx, level), kvx: undefined }));
    return !compareModels(before, after, { target }).diff.same;
  });
}
