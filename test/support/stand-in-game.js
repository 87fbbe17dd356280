// Installed games in miniature: the same files in the same archives, with a few tiles and one voxel model of our own.

import { builtinPalette } from '../../src/assets/builtin-palette.js';
import { writeModel } from '../../src/assets/model-files.js';
import { EMPTY_TILE } from '../../src/core/tile.js';
import { writeGrp } from '../../src/formats/archive/grp.js';
import { writeRff } from '../../src/formats/archive/rff.js';
import { writeArt } from '../../src/formats/game/art.js';
import { writePaletteDat } from '../../src/formats/game/palette-dat.js';
import { writeVoxelDat } from '../../src/formats/game/voxel-dat.js';
import { modelOf } from './models.js';

/** The builtin palette with red and blue swapped, so that a model in the wrong one shows. 240 to 254 glow. */
export const GAME_PALETTE = {
  colours: builtinPalette().colours.map((_, at, all) => all[at - (at % 3) + 2 - (at % 3)]),
  shades: builtinPalette().shades,
};

/** The tiles that the Build games have. TILES000.ART holds 0 to 255 and TILES001.ART 256 to 511; the rest are empty. */
export const STOCK = {
  /** 16×24, with offsets 3, -2. */
  plain: 10,
  /** 8×8. It runs forward through three more tiles, at speed 5. */
  animated: 20,
  /** 8×8, seen from five sides in Blood. */
  fiveViews: 30,
  /** 8×8. In Blood (where it spins) and Shadow Warrior it has the voxel model STOCK.KVX, with id 0. */
  voxel: 300,
};

/** The lines of the stand-in Shadow Warrior's SWVOXFIL.TXT. */
export const STOCK_SWVOXFIL = ['# The stock models', `${STOCK.voxel} 0 stock.kvx`];

/** A solid box as a sound KVX in the games' palette. */
export const boxKvx = (size = [8, 8, 8], { index = 70, ...options } = {}) =>
  writeModel(
    modelOf(size, () => index, { palette: GAME_PALETTE, ...options }),
    { format: 'kvx' },
  );

const text = (content) => new TextEncoder().encode(content);
const entries = (files) => Object.entries(files).map(([name, bytes]) => ({ name, bytes }));

function artFiles(isBlood) {
  const tiles = Array.from({ length: 512 }, () => EMPTY_TILE);
  const put = (number, width, height, attributes) => {
    tiles[number] = { ...EMPTY_TILE, width, height, indices: new Uint8Array(width * height).fill(40), ...attributes };
  };
  for (const first of [STOCK.animated, STOCK.fiveViews]) for (let step = 1; step < 5; step++) put(first + step, 8, 8);
  put(STOCK.plain, 16, 24, { offset: [3, -2] });
  put(STOCK.animated, 8, 8, { animation: { frames: 3, type: 'forward', speed: 5 } });
  put(STOCK.fiveViews, 8, 8, isBlood && { view: 'five' });
  put(STOCK.voxel, 8, 8, isBlood && { view: 'spin' });
  return {
    'TILES000.ART': writeArt({ first: 0, tiles: tiles.slice(0, 256) }),
    'TILES001.ART': writeArt({ first: 256, tiles: tiles.slice(256) }),
  };
}

function blood() {
  const ids = new Int16Array(4096).fill(-1);
  ids[STOCK.voxel] = 0;
  const shades = new Uint8Array(64 * 256).map((_, at) => GAME_PALETTE.shades[256 * (at >> 9) + (at & 255)]);
  const resources = [
    { name: 'BLOOD.PAL', bytes: GAME_PALETTE.colours, id: 0 },
    { name: 'NORMAL.PLU', bytes: shades, id: 0 },
    { name: 'STOCK.KVX', bytes: boxKvx(), id: 0 },
    { name: 'BLOOD.INI', bytes: text('[Episode1]\r\n'), flags: 16 },
  ];
  return { ...artFiles(true), 'VOXEL.DAT': writeVoxelDat(ids), 'BLOOD.RFF': writeRff(resources) };
}

function group(files) {
  const palette = writePaletteDat({ ...GAME_PALETTE, translucency: new Uint8Array(65_536) });
  return writeGrp(entries({ 'PALETTE.DAT': palette, ...artFiles(false), ...files }));
}

/** An IWAD whose only lump is PLAYPAL. */
function wad() {
  const bytes = new Uint8Array(12 + 768 + 16);
  const view = new DataView(bytes.buffer);
  bytes.set(text('IWAD'));
  bytes.set(GAME_PALETTE.colours, 12);
  bytes.set(text('PLAYPAL'), 788);
  for (const [at, value] of Object.entries({ 4: 1, 8: 780, 780: 12, 784: 768 })) view.setUint32(at, value, true);
  return bytes;
}

const GAMES = {
  blood,
  duke3d: () => ({ 'DUKE3D.GRP': group({}) }),
  sw: () => ({ 'SW.GRP': group({ 'STOCK.KVX': boxKvx(), 'SWVOXFIL.TXT': text(STOCK_SWVOXFIL.join('\r\n')) }) }),
  doom: () => ({ 'DOOM2.WAD': wad() }),
};

/** The files of `blood`, `duke3d`, `sw` or `doom` below `folder`, as `{ path: bytes }` for a workspace or a lookup. */
export function standInGame(game, folder = 'game') {
  return Object.fromEntries(Object.entries(GAMES[game]()).map(([name, bytes]) => [`${folder}/${name}`, bytes]));
}
