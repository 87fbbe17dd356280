// VXL files, put together without the writer. The benchmark uses them too, so nothing here imports the source.

/** Voxlap's header, with a camera at `eye` that looks along -y. */
export function vxlHeader(width, depth, eye = [0, 0, 0]) {
  const camera = Float64Array.of(...eye, 1, 0, 0, 0, 0, 1, 0, -1, 0);
  return [Uint32Array.of(0x09072000, width, depth), camera].flatMap(({ buffer }) => [...new Uint8Array(buffer)]);
}

/** A colour of which only the red counts. */
export const red = (value) => [0, 0, value, 128];

/** The columns of a world of 2×2. */
export const SMALL_VXL = Uint8Array.of(
  ...vxlHeader(2, 2, [1, 2, -3]),
  // 0, 0: the floor alone.
  ...[0, 255, 255, 0, 1, 2, 3, 128],
  // 1, 0: solid from 10 to 14 with 12 and 13 hidden, then air, then solid from 250 down.
  ...[4, 10, 11, 0, ...red(10), ...red(11), ...red(14)],
  ...[0, 250, 250, 15, ...red(250)],
  // 0, 1: solid from 200 down, with a colour at 220, after which comes a slab without air or colours.
  ...[3, 200, 200, 0, ...red(200), ...red(220)],
  ...[0, 221, 220, 221],
  // 1, 1: solid throughout.
  ...[0, 0, 0, 0, ...red(99)],
);

/** Hills, cliffs and lakes of `side`×`side` columns, rough down to the single voxel, with a start above the ground. */
export function landscapeVxl(side) {
  const noise = (x, y) => {
    const mixed = Math.imul(x, 374761393) + Math.imul(y, 668265263);
    return (Math.imul(mixed ^ (mixed >>> 13), 1274126177) >>> 8) / 2 ** 24;
  };
  const ease = (t) => t * t * (3 - 2 * t);
  const smooth = (x, y) => {
    const [i, j, u, v] = [Math.floor(x), Math.floor(y), ease(x % 1), ease(y % 1)];
    const row = (at) => noise(i, at) * (1 - u) + noise(i + 1, at) * u;
    return row(j) * (1 - v) + row(j + 1) * v - 0.5;
  };
  const LAKE = 200;
  const tops = Uint8Array.from({ length: side * side }, (_, at) => {
    let z = 160;
    for (let wave = 192; wave > 2; wave /= 2)
      z += 0.9 * wave * smooth((at % side) / wave, Math.floor(at / side) / wave);
    return Math.max(0, Math.min(z, LAKE));
  });
  const topAt = (x, y) => (x < 0 || y < 0 || x >= side || y >= side ? 0 : tops[y * side + x]);

  const bytes = new Uint8Array(108 + 32 * side * side);
  bytes.set(vxlHeader(side, side, [side / 2, side - 8, topAt(side / 2, side - 8) - 70]));
  let at = 108;
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const top = topAt(x, y);
      const last = Math.max(top + 1, topAt(x - 1, y), topAt(x + 1, y), topAt(x, y - 1), topAt(x, y + 1)) - 1;
      bytes.set([0, top, last, 0], at);
      at += 4;
      for (let z = top; z <= last; z++, at += 4) {
        const band = z + 14 * noise(y, x);
        const land = band < 100 ? [235, 230, 228] : band < 135 ? [105, 115, 125] : [55, 135, 85];
        const bgr = z === LAKE ? [170, 110, 45] : band > LAKE ? [130, 185, 205] : land;
        bytes.set([...bgr.map((part) => part - 16 * noise(x + z, y)), 128], at);
      }
    }
  }
  return bytes.slice(0, at);
}
