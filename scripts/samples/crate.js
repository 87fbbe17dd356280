// A wooden crate, 64 units each way. On a face, s runs to the right and t down, both from 0 to 64.
import { dim, skin, stud, wood } from './paint.js';
import { inCell, move, turn } from './shapes.js';
import { write3ds } from './writers.js';

const SIDE = 64;
const FRAME = 8;
const PLANK = 8;
/** Half a brace's width, measured along s. */
const BRACE = 6;
const [BRACE_DEPTH, PLANK_DEPTH] = [1, 3];
const [NEAR, FAR] = [FRAME, SIDE - FRAME];

const PALE_WOOD = [
  [158, 112, 56],
  [222, 180, 112],
];
const DARK_WOOD = [
  [108, 66, 32],
  [170, 118, 62],
];
const IRON = [78, 82, 92];

/** The nails in the frame, and those in a rising brace. */
const FRAME_NAILS = [4, 32, 60].flatMap((s) => [4, 32, 60].map((t) => [s, t])).filter(([s, t]) => s !== 32 || t !== 32);
const BRACE_NAILS = [13, 32, 51].map((s) => [s, SIDE - s]);

/** The files of the crate. Its sides have one brace each, and its lid and bottom have two. */
export function crate() {
  const side = inCell(face(false), 0, [2, 1]);
  const end = inCell(face(true), 1, [2, 1]);
  const faces = [...[0, 90, 180, 270].map((angle) => turn(side, 'z', angle)), turn(end, 'x', -90), turn(end, 'x', 90)];
  const painters = [false, true].map((crossed) => (x, y) => paintFace(SIDE * x, SIDE * y, crossed));
  return {
    'crate.3ds': write3ds('crate', move(faces.flat(), [0, 0, SIDE / 2]), 'crate.png'),
    'crate.png': skin(painters, 128),
  };
}

/** The front face of a crate around the origin. The skin is projected straight onto it. */
function face(crossed) {
  const at = ([s, t], depth) => [s - SIDE / 2, depth - SIDE / 2, SIDE / 2 - t, s / SIDE, t / SIDE];
  const flat = (outline, depth) => outline.map((point) => at(point, depth));
  const square = (low, high) => [0, 1, 2, 3].map((i) => [i % 3 ? high : low, i < 2 ? high : low]);
  const band = (outer, outerDepth, inner, innerDepth) =>
    outer.map((_, i) => {
      const next = (i + 1) % outer.length;
      return [
        at(outer[i], outerDepth),
        at(outer[next], outerDepth),
        at(inner[next], innerDepth),
        at(inner[i], innerDepth),
      ];
    });
  const opening = square(NEAR, FAR);
  const rising = [
    [NEAR, FAR],
    [NEAR + BRACE, FAR],
    [FAR, NEAR + BRACE],
    [FAR, NEAR],
    [FAR - BRACE, NEAR],
    [NEAR, FAR - BRACE],
  ];
  const braces = crossed ? [rising, rising.map(([s, t]) => [t, SIDE - s])] : [rising];
  return [
    ...band(square(0, SIDE), 0, opening, 0),
    ...band(opening, 0, opening, PLANK_DEPTH),
    flat(opening, PLANK_DEPTH),
    ...braces.flatMap((brace) => [flat(brace, BRACE_DEPTH), ...band(brace, PLANK_DEPTH, brace, BRACE_DEPTH)]),
  ];
}

function paintFace(s, t, crossed) {
  const nails = [...FRAME_NAILS, ...BRACE_NAILS, ...(crossed ? BRACE_NAILS.map(([x]) => [x, x]) : [])];
  const nail = nails.map(([x, y]) => stud([s - x, t - y], 1.3, IRON)).find(Boolean);
  if (nail) return nail;
  const inset = Math.min(s, t, SIDE - s, SIDE - t) - FRAME;
  if (inset < 0) return paintFrame(s, t);

  // Each brace as the distance along it, and the distance below its middle.
  const braces = [[s - t, s + t - SIDE], ...(crossed ? [[s + t, t - s]] : [])];
  const onTop = braces.findIndex(([, below]) => Math.abs(below) < BRACE);
  const over = onTop < 0 ? braces : braces.slice(0, onTop);
  const gaps = over.map(([, below]) => (below > 0 ? (below - BRACE) / 2.2 : -below - BRACE));
  const shadow = Math.min(1, 0.5 + 0.25 * Math.min(onTop < 0 ? inset : 2 * inset, (t - FRAME) / 1.6, ...gaps));
  if (onTop >= 0) {
    const [along, below] = braces[onTop];
    return dim(wood(PALE_WOOD, along * 0.7, below * 0.7, 20 + onTop), shadow * (below < 1.5 - BRACE ? 1.1 : 0.94));
  }
  const across = s % PLANK;
  const edge = across < 1 ? 0.42 : across < 2 ? 1.1 : 1;
  return dim(wood(DARK_WOOD, t, s, Math.floor(s / PLANK)), shadow * edge);
}

/** Two rails run the whole width, and two posts stand between them. */
function paintFrame(s, t) {
  const isRail = t < NEAR || t > FAR;
  const [along, across] = isRail ? [s, t] : [t, s];
  const colour = wood(PALE_WOOD, along, across, 10 + 2 * Number(isRail) + Number(across > FAR));
  const isJoint = !isRail && (t < NEAR + 1 || t > FAR - 1);
  const isCorner = Math.min(s, t, SIDE - s, SIDE - t) < 1;
  return dim(colour, isJoint ? 0.55 : isCorner ? 0.8 : 1);
}
