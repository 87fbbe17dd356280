// The floor plan. x runs east, y south and heights up, in units of which a person is 56 tall. An outline is a list of
// [x, y] corners, clockwise as seen from above.

/** Build's units in one of ours: across, and down. */
export const [XY, Z] = [16, -256];

/** The pixels of a tile in one unit, on walls, floors and sprites alike. */
export const DENSITY = 2;

/** The rectangle between two x and two y, each in either order. */
export function box(x1, y1, x2, y2) {
  const [west, east, north, south] = [Math.min(x1, x2), Math.max(x1, x2), Math.min(y1, y2), Math.max(y1, y2)];
  return polygon(west, north, east, north, east, south, west, south);
}

/** An outline from x, y, x, y and so on. */
export const polygon = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));

/** The square that reaches `radius` from `x`, `y`. */
export const square = (x, y, radius) => box(x - radius, y - radius, x + radius, y + radius);

/** That square with its corners cut off. */
export function octagon(x, y, radius) {
  const [far, near] = [radius, Math.round(radius * 0.41)];
  const half = polygon(-near, -far, near, -far, far, -near, far, near);
  return [1, -1].flatMap((turn) => half.map(([dx, dy]) => [x + turn * dx, y + turn * dy]));
}

/** The value of a height at a point. A height is a number or, for a slope, a function of x and y. */
export const heightOf = (height, [x, y]) => (typeof height === 'function' ? height(x, y) : height);

/** Whether a point lies within an outline. */
export function contains(outline, [x, y]) {
  const crossed = sidesOf(outline).filter(
    ([[x1, y1], [x2, y2]]) => y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1),
  );
  return crossed.length % 2 === 1;
}

/**
 * The loops of `[from, to]` edges that are left of `outline` when `holes` are cut from it. Holes may touch it and each
 * other. Edges are split at all `corners`, so that neighbours have the same ones.
 */
export function loopsOf(outline, holes, corners) {
  const edges = [outline, ...holes.map((hole) => hole.toReversed())].flatMap((loop) => edgesOf(loop, corners));
  const left = edges.filter(([from, to]) => !edges.some((other) => `${other}` === `${[to, from]}`));
  const loops = [];
  while (left.length > 0) {
    const loop = [];
    for (let next = 0; next >= 0; next = left.findIndex(([from]) => `${from}` === `${loop.at(-1)[1]}`)) {
      loop.push(...left.splice(next, 1));
    }
    loops.push(loop);
  }
  return loops;
}

/** The sides of an outline as `[from, to]`, split at those of `corners` that lie on them. */
export function edgesOf(outline, corners) {
  const splitSide = ([[x1, y1], [x2, y2]]) => {
    const along = ([x, y]) => (x - x1) * (x2 - x1) + (y - y1) * (y2 - y1);
    return corners
      .filter(([x, y]) => (x - x1) * (y2 - y1) === (y - y1) * (x2 - x1))
      .filter((corner) => along(corner) >= 0 && along(corner) < along([x2, y2]))
      .sort((a, b) => along(a) - along(b));
  };
  return sidesOf(sidesOf(outline).flatMap(splitSide));
}

const sidesOf = (outline) => outline.map((corner, i) => [corner, outline[(i + 1) % outline.length]]);

/** The step of length 1 from one point towards another. */
export function directionOf([x1, y1], [x2, y2]) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  return [(x2 - x1) / length, (y2 - y1) / length];
}
