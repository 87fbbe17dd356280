// A small modelling kit. A part is a list of convex polygons, anticlockwise from outside, and a corner is
// [x, y, z, u, v]: x to the right, y to the back, z up, and u and v from the top left of the skin.

const radians = (degrees) => (degrees * Math.PI) / 180;

/** The part with `change` applied to each corner. */
export const mapCorners = (part, change) => part.map((polygon) => polygon.map(change));

/** The part moved by `[x, y, z]`. */
export const move = (part, [dx, dy, dz]) => mapCorners(part, ([x, y, z, u, v]) => [x + dx, y + dy, z + dz, u, v]);

/** The part turned anticlockwise about the axis 'x', 'y' or 'z'. */
export function turn(part, axis, degrees) {
  const [a, b] = { x: [1, 2], y: [2, 0], z: [0, 1] }[axis];
  const [cos, sin] = [Math.cos(radians(degrees)), Math.sin(radians(degrees))];
  return mapCorners(part, (corner) =>
    corner.with(a, corner[a] * cos - corner[b] * sin).with(b, corner[a] * sin + corner[b] * cos),
  );
}

/** The part with its skin taken from one cell of a sheet of `[columns, rows]`. It keeps off the cell's very edge. */
export function inCell(part, cell, [columns, rows]) {
  const place = (value, start, count) => (start + 0.004 + 0.992 * value) / count;
  const [column, row] = [cell % columns, Math.floor(cell / columns)];
  return mapCorners(part, ([x, y, z, u, v]) => [x, y, z, place(u, column, columns), place(v, row, rows)]);
}

/** A rectangle in the plane y = 0 that faces the front and shows the whole skin. */
export function panel(width, height) {
  const corner = (u, v) => [(u - 0.5) * width, 0, (0.5 - v) * height, u, v];
  return [[corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)]];
}

/** A box around `centre`. Its polygons are the front, right, back, left, top and bottom. */
export function box([width, depth, height], centre = [0, 0, 0]) {
  const face = (across, up, out) => move(panel(across, up), [0, -out / 2, 0]);
  const sides = [0, 90, 180, 270].map((angle) =>
    turn(angle % 180 ? face(depth, height, width) : face(width, height, depth), 'z', angle),
  );
  const ends = [-90, 90].map((angle) => turn(face(width, depth, height), 'x', angle));
  return move([...sides, ...ends].flat(), centre);
}

/** What a profile of `[radius, z]`, from the bottom up, sweeps out about the z axis. */
export function lathe(profile, segments = 16, degrees = 360) {
  const corner = (segment, step) => {
    const [radius, z] = profile[step];
    const angle = radians((degrees * segment) / segments);
    return [radius * Math.cos(angle), radius * Math.sin(angle), z, segment / segments, 1 - step / (profile.length - 1)];
  };
  return profile
    .slice(1)
    .flatMap(([upperRadius], step) =>
      Array.from({ length: segments }, (_, segment) => [
        corner(segment, step),
        ...(profile[step][0] > 0 ? [corner(segment + 1, step)] : []),
        ...(upperRadius > 0 ? [corner(segment + 1, step + 1)] : []),
        corner(segment, step + 1),
      ]),
    );
}

/** A closed cylinder along z, from `bottom` to `top`. */
export function cylinder(radius, bottom, top, segments = 12) {
  const profile = [0, radius, radius, 0].map((reach, step) => [reach, step < 2 ? bottom : top]);
  return lathe(profile, segments);
}

/** A ball around `centre`. */
export function ball(radius, centre, segments = 12) {
  const rings = segments / 2;
  const profile = Array.from({ length: rings + 1 }, (_, ring) => {
    const angle = (Math.PI * ring) / rings;
    return [ring % rings ? radius * Math.sin(angle) : 0, -radius * Math.cos(angle)];
  });
  return move(lathe(profile, segments), centre);
}

/** The unit vector that a polygon faces along. */
export function normalOf([a, b, c]) {
  const [p, q] = [b, c].map((corner) => [0, 1, 2].map((axis) => corner[axis] - a[axis]));
  const normal = [p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]];
  return normal.map((part) => part / Math.hypot(...normal));
}

/**
 * A part as vertices and triangles of vertex numbers, with the polygon that each triangle came from. Values are
 * rounded, so that the last bit of a sine cannot change a file.
 */
export function triangulate(part) {
  const vertices = part.flat().map((corner) => corner.map((value) => Math.round(value * 4096) / 4096 + 0));
  const [triangles, polygons] = [[], []];
  let first = 0;
  for (const [number, { length }] of part.entries()) {
    for (let i = 2; i < length; i++) {
      triangles.push([first, first + i - 1, first + i]);
      polygons.push(number);
    }
    first += length;
  }
  return { vertices, triangles, polygons };
}
