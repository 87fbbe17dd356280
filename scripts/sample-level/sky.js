import { INK, mottle, paint } from './brushes.js';

const [WIDTH, HEIGHT] = [512, 256];
const HORIZON = HEIGHT / 2;
/** The tone of the sky overhead. */
const ZENITH = 6 / 11;

/** Ranges of hills from near to far: how many peaks each has, and its mean height and swing in pixels. */
const RANGES = [
  { ink: INK.sage, tone: 0.42, peaks: 9, height: 12, swing: 10 },
  { ink: INK.steel, tone: 0.62, peaks: 7, height: 28, swing: 30, snowLine: 33 },
];

function hills(u, y) {
  for (const { ink, tone, peaks, height, swing, snowLine = HEIGHT } of RANGES) {
    const ridge = (at) => height + swing * mottle(at, 0, peaks);
    const [above, crags] = [HORIZON - y, mottle(u, y / HEIGHT, 48, 20)];
    if (above > ridge(u)) continue;
    const spur = u + (crags * (ridge(u) - above)) / WIDTH;
    const light = 0.035 * (ridge(spur + 0.004) - ridge(spur - 0.004));
    return ink((above + 10 * crags > snowLine ? 0.92 : tone) + light + 0.06 * crags);
  }
}

/** Clouds thin out towards the top row, so that none is cut off. */
function air(u, y) {
  const cover = (row) => mottle(u, row / HEIGHT, 7, 14) - 0.2 - (Math.max(0, 36 - row) / 36) ** 2;
  if (cover(y) > 0.04) return INK.steel(0.97 + 0.7 * (cover(y + 2) - cover(y)));
  return INK.sky(ZENITH + (0.5 * y) / HORIZON + 2 * Math.max(0, cover(y) + 0.12));
}

/** Lies below the hills, in the colour of the top row: the classic renderer wraps round to it overhead. */
function lake(u, y) {
  return y > HORIZON + 28 + 10 * mottle(u, 0, 5) ? INK.sky(ZENITH) : undefined;
}

/** Half a turn of sky, whose ends meet. */
export const SKY = paint(WIDTH, HEIGHT, (x, y) => lake(x / WIDTH, y) ?? hills(x / WIDTH, y) ?? air(x / WIDTH, y));
