// Tiles for sprites.
import { drawText, LETTER_STEP } from '../../src/voxel/font.js';
import { hash, noise } from '../samples/paint.js';
import { bevel, INK, offCentre, paint } from './brushes.js';

const { grey, stone, steel, walnut, pine, red, copper, gold, olive, sage, sky, blue, fire, plasma } = INK;

/** The tone at `dx` from the axis of a round thing, or nothing beside it. */
function rounded(dx, radius) {
  return Math.abs(dx) < radius ? 0.72 - 0.42 * Math.abs(dx / radius + 0.35) ** 1.5 : undefined;
}

/** The radius at row `y` of a thing turned on a lathe, from its radii every `step` rows. */
function lathe(radii, step, y) {
  const at = Math.floor(y / step);
  return radii[at] + (radii[at + 1] - radii[at]) * (y / step - at);
}

/** Whether a pixel belongs to `text`, whose top left corner is at 0, 0. */
function lettering(text) {
  const [width, height] = [text.length * LETTER_STEP, 7];
  const rgba = new Uint8Array(4 * width * height);
  drawText({ width, height, rgba }, text, [0, 0], [1]);
  return (x, y) => x >= 0 && x < width && rgba[4 * (y * width + x)] === 1;
}

function urn(x, y) {
  const dx = x - 23.5;
  const tone = rounded(dx, lathe([12, 8, 6, 7, 12, 17, 19, 19, 18, 16, 14, 11, 8, 5, 4, 8, 11], 4, y));
  if (tone === undefined) return Math.abs(Math.hypot(Math.abs(dx) - 13, y - 13) - 6) < 1.3 ? copper(0.3) : undefined;
  const isZigzag = y > 23 && y < 35 && Math.abs(offCentre(x, 12) + 26 - y) > 1.5;
  return isZigzag || y === 21 || y === 37 || y === 3 || y > 60 ? walnut(0.3 * tone) : copper(tone - 0.1);
}

/** A cube of gold on blue cloth with a swallow tail. */
function banner(x, y) {
  const [dx, dy] = [x - 19.5, y - 40];
  const inset = Math.min(18 - Math.abs(dx), 0.8 * (82 + 0.75 * Math.abs(dx) - y));
  const fold = 0.07 * Math.sin(x / 2.2 + y / 40);
  if (y < 3) return pine(0.85 - 0.25 * y);
  if (inset < 0) return undefined;
  if (inset > 1.5 && inset < 3.5) return pine(0.75 + fold);
  if (Math.abs(dx) > 10 || Math.abs(dy) > 12 - Math.abs(dx) / 2) return sky(0.2 + fold);
  if (dy < -Math.abs(dx) / 2) return gold(0.95);
  return gold(dx < 0 ? 0.65 : 0.4);
}

/** Frames a `scene`, which takes x and y from 0 to 1. */
function painting(scene) {
  return paint(64, 48, (x, y) => {
    const inset = Math.min(x, y, 63 - x, 47 - y);
    if (inset >= 5) return scene(x / 64, y / 48);
    return pine([0.5, 0.85, 0.65, 0.7, 0.3][inset] + 0.12 * bevel(x, y, 64, 48, 5));
  });
}

function sunset(u, v) {
  if (v > 0.6) return Math.abs(u - 0.6) < 0.2 * noise(u * 6, v * 48) ? gold(0.7) : sky(0.75 - 0.7 * v);
  if (v > 0.25 + u * u * 2 + 0.12 * noise(u * 14, 0)) return steel(0.15);
  return Math.hypot(u - 0.6, 0.75 * (v - 0.52)) < 0.09 ? gold(1) : copper(0.2 + 1.3 * v);
}

function peaks(u, v) {
  const ridge = 0.2 + 0.9 * Math.abs(u - 0.42) + 0.1 * noise(u * 16, 3);
  if (v > 0.6 + 0.2 * noise(u * 4, 7)) return olive(v - 0.3 + 0.2 * noise(u * 30, v * 30));
  if (v < ridge) return sky(0.55 + 0.7 * v);
  return steel((v < 0.34 + 0.12 * noise(u * 20, 1) ? 1 : 0.6) - (u > 0.42 + 0.1 * Math.sin(v * 9) ? 0.25 : 0));
}

function lantern(x, y) {
  const dx = x - 7.5;
  if (y < 16) return Math.abs(dx) < 1 ? pine(y % 3 ? 0.5 : 0.25) : undefined;
  const tone = rounded(dx, lathe([2, 5, 8, 7, 7, 6, 5, 5, 1], 3, y - 16));
  if (tone === undefined) return undefined;
  if (y < 23 || y > 34 || Math.abs(dx) === 3.5) return pine(tone - 0.15);
  return fire(1.15 - Math.hypot(dx, y - 29) / 14);
}

/** A bowl of fire on a stand, in one of four frames. */
const brazier = (frame) => (x, y) => {
  const dx = x - 11.5;
  if (y >= 28) {
    const tone = rounded(dx, lathe([11, 10, 5, 2, 3, 2, 2, 2, 4, 9], 4, y - 28));
    return tone && pine(tone - (y === 28 ? 0 : 0.25));
  }
  const sway = (Math.sin(y / 3 + (frame * Math.PI) / 2) * (28 - y)) / 12;
  const heat = y / 24 - Math.abs(dx + sway) / 8 + 0.5 * noise(x / 2.5, y / 5 + frame) - 0.35;
  return heat > 0 ? fire(heat) : undefined;
};

function crystal(x, y) {
  for (const [root, lean, top] of [
    [15.5, 0, 0],
    [11, -0.35, 18],
    [20, 0.3, 12],
  ]) {
    const dx = x - root - lean * (47 - y);
    if (Math.abs(dx) < Math.min(5, (y - top) / 2)) return plasma(Math.abs(dx) < 1.5 ? 1 : 0.35 - Math.sign(dx) / 3);
  }
}

function cypress(x, y) {
  const dx = x - 19.5;
  const leaves = noise(x / 2, y / 4) - 0.5;
  const tone = rounded(dx, lathe([0, 6, 10, 13, 15, 17, 17, 14, -9], 14, y) + 5 * leaves);
  if (tone !== undefined) return sage(0.62 * tone + 0.3 * leaves - 0.06 * hash(x, y));
  return y > 96 && Math.abs(dx) < 3 ? walnut(0.35 - dx / 14) : undefined;
}

/** Marked in voxels of a model on a pedestal. */
function ruler(x, y) {
  const height = 128 - y;
  const label = Math.ceil(height / 32) * 32;
  const isDigit = lettering(String(label).padStart(3))(x - 5, label - height - 2);
  if (isDigit || height === label) return grey(0.1);
  if (x < 4) return Math.ceil(height / 8) % 2 ? red(0.45) : stone(1);
  return stone(0.9);
}

/** A compass rose, inlaid in a floor. Like the floor's own tile, it needs sides that are powers of two. */
function compass(x, y) {
  const [dx, dy] = [x - 31.5, y - 31.5];
  const [far, near] = [Math.max(Math.abs(dx), Math.abs(dy)), Math.min(Math.abs(dx), Math.abs(dy))];
  const isLit = dx * dy * (Math.abs(dx) - Math.abs(dy)) > 0;
  const radius = Math.hypot(dx, dy);
  if (radius > 31.5) return undefined;
  if (radius > 27.5) return pine(radius > 30.5 || radius < 28.5 ? 0.4 : 0.75);
  if (far + 4.5 * near < 30) return pine(isLit ? 0.87 : 0.53);
  return far + near + 4 * (far - near) < 30 ? stone(isLit ? 0.6 : 0.87) : steel(0.2);
}

function sign(text) {
  const [isLetter, width] = [lettering(text), text.length * LETTER_STEP + 9];
  return paint(width, 15, (x, y) => {
    const light = bevel(x, y, width, 15);
    if (light) return pine(0.6 + 0.2 * light);
    return isLetter(x - 5, y - 4) ? pine(0.95) : blue(0);
  });
}

/** The tiles by name. The brazier's frames follow each other. */
export const PROPS = {
  urn: paint(48, 64, urn),
  banner: paint(40, 96, banner),
  sunset: painting(sunset),
  peaks: painting(peaks),
  lantern: paint(16, 40, lantern),
  brazier: { ...paint(24, 64, brazier(0)), animation: { frames: 3, type: 'forward', speed: 4 } },
  ...Object.fromEntries([1, 2, 3].map((frame) => [`brazier${frame}`, paint(24, 64, brazier(frame))])),
  crystal: paint(32, 48, crystal),
  cypress: paint(40, 112, cypress),
  compass: paint(64, 64, compass),
  ruler: paint(24, 128, ruler),
  museumSign: sign('Voxel museum'),
  cryptSign: sign('Crypt'),
  vaultSign: sign('Vault'),
  gardenSign: sign('Garden'),
};
