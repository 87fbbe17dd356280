// Tiles for walls, floors and ceilings. Their sides are powers of two, and those that repeat have no seam.
import { hash } from '../samples/paint.js';
import { bevel, block, cobble, INK, mottle, offCentre, paint, ripple, wrap } from './brushes.js';

const { grey, stone, steel, walnut, pine, clay, red, gold, olive, sage, teal, sky, blue, fire } = INK;

/** The tones of a moulding, row by row. */
const MOULDING = [0.22, 0.14, 0, -0.2, 0.04, 0.1, -0.06, -0.26];

/** How much darker marble is at `u`, `v`. */
function veins(u, v) {
  const crack = Math.abs(Math.sin(2 * Math.PI * (u + 2 * v) + 5 * mottle(u, v, 3)));
  return 0.13 * Math.max(0, 1 - 4 * crack) + 0.07 * mottle(v, u, 4);
}

/** A sunken panel with a raised field, in wood whose grain runs down. */
function panel(x, y, width, height, rail) {
  const grain = 0.14 * ripple(x / 64, y / 256, 32, 8);
  const inset = Math.min(x, y, width - 1 - x, height - 1 - y) - rail;
  const light = bevel(x, y, width, height, width);
  if (inset < 0) return walnut(0.47 + grain);
  if (inset < 2) return walnut(0.36 - 0.26 * light);
  return walnut((inset === 4 ? 0.46 + 0.2 * light : 0.38) + grain);
}

function ashlar(x, y) {
  const { isJoint, light, luck } = block(x, y, 64, 32, 128);
  const pit = hash(x, y + 200) < 0.015 ? -0.08 : 0;
  return stone(isJoint ? 0.5 : 0.74 + 0.08 * light + 0.11 * luck + 0.09 * mottle(x / 128, y / 128, 4, 8) + pit);
}

function brick(x, y) {
  const { isJoint, light, luck } = block(x, y, 16, 8, 128);
  const wear = mottle(x / 128, y / 128, 4);
  if (isJoint) return stone(0.48 + 0.16 * wear);
  return clay(0.36 + 0.06 * light + 0.2 * luck + 0.12 * wear);
}

/** A garden wall from the top: coping, bricks and a footing. */
function gardenWall(x, y) {
  if (y < 8) return stone(x % 32 === 0 ? 0.45 : 0.74 + MOULDING[y]);
  return y < 112 ? brick(x, y) - (y < 11 ? 1 : 0) : ashlar(x, y - 112) - 1;
}

function rubble(x, y) {
  const { isJoint, light, luck } = block(x + Math.round(2 * ripple(x / 64, y / 64, 8)), y, 32, 16, 64);
  return steel(isJoint ? 0.16 : 0.48 + 0.13 * light + 0.18 * luck + 0.2 * mottle(x / 64, y / 64, 4));
}

/** A whole wall from the top: a frieze, patterned cloth, a rail and panelling. */
function gallery(x, y) {
  if (y < 8) return stone(0.72 + MOULDING[y]);
  if (y < 18) return stone(x % 8 < 5 ? 0.78 + 0.1 * bevel(x % 8, y - 8, 5, 10) : 0.4);
  if (y < 26) return pine(0.68 + MOULDING[y - 18]);
  if (y >= 248) return walnut(0.3 + MOULDING[y - 248]);
  if (y >= 208) return panel(x % 32, y - 208, 32, 40, 4);
  if (y >= 200) return walnut(0.55 + MOULDING[y - 200]);
  const lattice = offCentre(x, 32) / 16 + offCentre(y, 48) / 24;
  const isPattern = Math.abs(lattice - 1) < 0.05 || Math.abs(lattice - 1) > 0.78;
  return sage((isPattern ? 5 : 4) / 11 - Math.max(0, 34 - y) / 50);
}

function floorTiles(x, y) {
  const [along, across] = [wrap(x + y, 64), wrap(x - y, 64)];
  const isDark = (Math.floor((x + y) / 64) + Math.floor((x - y) / 64)) % 2 !== 0;
  if (along === 0 || across === 0) return stone(0.36);
  return isDark ? steel(0.36 + veins(y / 128, x / 128)) : stone(0.84 - veins(x / 128, y / 128));
}

function parquet(x, y) {
  const [along, across] = ((x >> 5) + (y >> 5)) % 2 ? [x, y] : [y, x];
  if (across % 8 === 0 || along % 32 === 0) return walnut(0.36);
  return walnut(0.62 + 0.2 * hash(across >> 3, along >> 5) + 0.14 * ripple(along / 64, across / 64, 4, 64));
}

function carpet(x, y) {
  const fromMiddle = offCentre(x, 128);
  if (fromMiddle > 62) return red(0.1);
  if (fromMiddle > 60 || (fromMiddle > 48 && fromMiddle < 50)) return pine(0.72);
  if (fromMiddle > 50) return Math.abs(fromMiddle - 55) + offCentre(y, 8) < 4 ? pine(0.62) : red(0.1);
  const diamond = offCentre(x, 32) + offCentre(y, 32);
  return red(diamond < 4 || diamond === 16 ? 4 / 11 : 3 / 11);
}

function coffer(x, y) {
  const boss = Math.hypot(offCentre(x, 64), offCentre(y, 64));
  return boss < 5 ? pine(0.9 - boss / 12) : panel(x, y, 64, 64, 7) + 2;
}

function skylight(x, y) {
  if (x < 3 || y < 3) return steel(0.3 + 0.12 * bevel(x, y, 64, 64));
  if (x === 33 || y === 33) return steel(0.55);
  return sky(0.96 + 0.1 * ripple(x / 64, y / 64, 2));
}

function column(x, y) {
  const fromEnd = Math.min(y, 127 - y);
  if (fromEnd < 6) return pine(0.7 + MOULDING[y < 6 ? y : y - 121]);
  const flute = fromEnd < 9 ? 0 : [0.08, 0.04, -0.2, -0.14, -0.07, -0.02, 0.04, 0.08][x % 8];
  return stone(0.84 + flute);
}

/** Fills one face of a pedestal. */
function plinth(x, y) {
  if (y < 8) return stone(0.76 + MOULDING[y]);
  if (y >= 26) return stone(0.64 + MOULDING[y - 26]);
  if (offCentre(x, 64) < 9 && y >= 13 && y < 21) {
    const isWriting = (y === 15 || y === 18) && offCentre(x, 64) < 6 && hash(x, y) < 0.8;
    return pine(isWriting ? 0.3 : 0.76 + 0.2 * bevel(x - 23, y - 13, 18, 8));
  }
  return steel(0.24 + veins(x / 64, y / 64));
}

function trim(x, y) {
  const [dx, dy] = [(x % 16) - 7.5, (y % 16) - 7.5];
  if (Math.hypot(dx, dy) < 2.6) return pine(0.7 - 0.09 * (dx + dy));
  return pine(0.46 + 0.24 * bevel(8, y % 16, 32, 16, 2) + 0.1 * mottle(x / 32, y / 32, 2));
}

/** Two leaves that fill a doorway. */
function door(x, y) {
  const ring = Math.hypot(offCentre(x, 64) - 6, (y - 76) * 0.8);
  if (offCentre(x, 64) < 1) return walnut(0.05);
  if (ring > 2 && ring < 4.2) return gold(0.7 - (y - 76) / 24);
  if (y >= 120) return pine(0.55 + MOULDING[y - 120]);
  return (y < 76 ? panel(x % 32, y, 32, 76, 5) : panel(x % 32, y - 76, 32, 44, 5)) + 2;
}

function paving(x, y) {
  const { gap, light, luck } = cobble(x / 128, y / 128, 5);
  const wear = mottle(x / 128, y / 128, 8);
  if (gap < 0.05) return wear > 0.1 ? olive(0.3) : stone(0.36);
  return stone(0.64 + 0.16 * luck + 0.08 * wear + (gap < 0.14 ? 0.14 * light : 0));
}

function grass(x, y) {
  return olive(0.44 + 0.12 * mottle(x / 64, y / 64, 4) + 0.2 * ripple(x / 64, y / 64, 64, 32));
}

function water(x, y) {
  const [u, v] = [x / 64, y / 64];
  const { gap } = cobble(u + 0.08 * ripple(u, v, 4), v + 0.08 * ripple(v, u, 5), 4);
  return sky(0.52 + 0.3 * Math.max(0, 1 - 6 * gap) ** 2 + 0.1 * ripple(u, v, 2));
}

function grate(x, y) {
  if (y < 3) return steel([0.8, 0.5, 0.25][y]);
  if (offCentre(x, 16) < 2) return steel([0.75, 0.6, 0.4, 0.22][(x % 16) - 6]);
}

/** Fills a window: a sun in leaded glass. */
function stainedGlass(x, y) {
  const [dx, dy] = [x - 31.5, y - 31.5];
  const [radius, edge] = [Math.hypot(dx, dy), Math.max(Math.abs(dx), Math.abs(dy))];
  const ray = wrap((Math.atan2(dy, dx) * 8) / Math.PI, 2);
  if (edge > 30 || edge === 25.5 || Math.abs(radius - 8) < 0.6 || Math.abs(radius - 20) < 0.6) return grey(0.08);
  if (edge > 26) return (x >> 3) % 2 === (y >> 3) % 2 ? red(0.6) : blue(0.6);
  if (radius < 20) return radius < 8 || ray < 1 ? gold(0.85) : fire(0.4);
  return wrap(x + y, 12) === 0 || wrap(x - y, 12) === 0 ? grey(0.15) : teal(0.9);
}

/** The tiles by name. */
export const SURFACES = {
  ashlar: paint(128, 128, ashlar),
  brick: paint(128, 128, gardenWall),
  rubble: paint(64, 64, rubble),
  gallery: paint(32, 256, gallery),
  floorTiles: paint(128, 128, floorTiles),
  marble: paint(64, 64, (x, y) => stone(0.82 - 0.6 * veins(x / 64, y / 64))),
  parquet: paint(64, 64, parquet),
  carpet: paint(128, 32, carpet),
  coffer: paint(64, 64, coffer),
  skylight: paint(64, 64, skylight),
  column: paint(16, 128, column),
  plinth: paint(64, 32, plinth),
  trim: paint(32, 32, trim),
  door: paint(64, 128, door),
  paving: paint(128, 128, paving),
  grass: paint(64, 64, grass),
  water: paint(64, 64, water),
  grate: paint(16, 32, grate),
  stainedGlass: paint(64, 64, stainedGlass),
};
