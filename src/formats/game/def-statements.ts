// The statements of a DEF that bind voxels or replace tiles.

import { fault } from '../../core/finding.js';
import { clampOffset, VIEW_TYPES } from '../../core/tile.js';
import { PORT_FACTS } from '../../ports/index.js';
import type { BlockKeys, DefReader } from './def-reader.js';
import type { Def, DefTiles, DefVoxel, FileName, MapInfo, TileRange } from './def-types.js';
import type { Token } from './script.js';

/** A DEF as far as it has been read. */
export interface DefInProgress extends Def {
  /** The model of the last `definevoxel`, to which `definevoxeltiles` adds tiles. */
  openVoxel?: DefVoxel;
}

type Statement = (reader: DefReader, key: Token, def: DefInProgress) => void;
type Match = { key: Token; condition: string };

/** How each statement is read, by its keyword. */
export const STATEMENTS: Record<string, Statement> = {
  define: readDefine,
  '#define': readDefine,
  voxel: readVoxel,
  definevoxel: readDefineVoxel,
  definevoxeltiles: readDefineVoxelTiles,
  tilefromtexture: readTileFromTexture,
  dummytilefrompic: readTileFromPicture,
  dummytile: (reader, key, def) => readBlankTiles(reader, key, def, reader.tile(key)),
  dummytilerange: (reader, key, def) =>
    readBlankTiles(reader, key, def, reader.range(key, reader.integer(key), reader.integer(key))),
  copytile: readCopy,
  artfile: readArtFile,
  rffdefineid: readResource,
  mapinfo: readMapInfo,
  cachesize: (reader, key, def) => (def.cacheSize = Math.max(0, reader.integer(key) ?? 0) || def.cacheSize),
};

const flag = (): void => {};

function readDefine(reader: DefReader, key: Token): void {
  const name = reader.next();
  const value = reader.integer(key);
  if (name && value !== undefined) reader.scope.symbols.set(name.text.toLowerCase(), value);
}

function readVoxel(reader: DefReader, key: Token, def: DefInProgress): void {
  const name = reader.fileName(key);
  const model: Omit<DefVoxel, keyof FileName> = { tiles: [], scale: 1, spin: false };
  const faultsBefore = def.findings.length;
  let match: Match | undefined;
  let start: { key: Token; tile?: number; isUsed?: boolean } | undefined;
  const add = (range?: TileRange): unknown =>
    range && model.tiles.push({ ...range, ...(match?.condition && { condition: match.condition }) });
  reader.block(key, {
    tile: (at) => add(reader.tile(at)),
    tile0: (at) => (start = { key: at, tile: reader.integer(at) }),
    tile1(at) {
      if (start) start.isUsed = true;
      else reader.reject(at, 'tile1 has no tile0 before it', 'Write a range as "tile0 FIRST tile1 LAST".');
      add(reader.range(at, start?.tile, reader.integer(at)));
    },
    scale: (at) => (model.scale = readScale(reader, at)),
    rotate: () => (model.spin = true),
    notrans: () => (model.isOpaque = true),
    ifmatch(at) {
      match = { key: at, condition: readCondition(reader, at) };
      const { title, def: rules } = PORT_FACTS[reader.scope.dialect];
      if (rules?.hasConditions) return;
      const hint = `Give ${title} a DEF of its own if the condition matters there.`;
      reader.report(at, fault('oddity', 'ignored-by-port', `${title} ignores ifmatch in a voxel block`, hint));
    },
  });
  const isSound = def.findings.slice(faultsBefore).every(({ severity }) => severity !== 'error');
  if (isSound && start && !start.isUsed) {
    reader.reject(start.key, 'tile0 has no tile1 after it', 'Write a range as "tile0 FIRST tile1 LAST".');
  } else if (isSound && name && model.tiles.length === 0) {
    reader.report(key, fault('error', 'no-tile', 'the voxel block names no tile', 'Add "tile NUMBER" to it.'));
  }
  if (match) model.tiles = underLateMatch(reader, model.tiles, match);
  if (name) def.voxels.push({ ...name, ...model });
  def.openVoxel = undefined;
}

/** An `ifmatch` after all of the tiles is the one fault. They are taken as they were meant, so that no clash follows. */
function underLateMatch(reader: DefReader, tiles: TileRange[], { key, condition }: Match): TileRange[] {
  if (!condition || tiles.length === 0 || tiles.some((range) => range.condition)) return tiles;
  if (reader.scope.dialect === 'eduke32') {
    const message = 'ifmatch holds only for the tiles after it, so this model always applies';
    reader.report(key, fault('warning', 'late-ifmatch', message, 'Put it before the first tile of the block.'));
  }
  return tiles.map((range) => ({ ...range, condition }));
}

function readScale(reader: DefReader, key: Token): number {
  const scale = reader.decimal(key) ?? 1;
  if (scale > 0) return scale;
  reader.report(key, fault('error', 'bad-value', `a model cannot be drawn at scale ${scale}`, 'Use a scale above 0.'));
  return 1;
}

function readCondition(reader: DefReader, key: Token): string {
  let [crc, size] = ['', ''];
  reader.block(key, {
    crc32: (at) => (crc = readChecksum(reader, at)),
    size: (at) => (size = `size ${reader.integer(at)} ${reader.integer(at)}`),
  });
  return `${crc} ${size}`.trim();
}

/** Packs write a checksum signed, unsigned or in hexadecimal. */
function readChecksum(reader: DefReader, key: Token): string {
  return `crc32 ${(reader.integer(key) ?? 0) >>> 0}`;
}

function readDefineVoxel(reader: DefReader, key: Token, def: DefInProgress): void {
  const name = reader.fileName(key);
  def.openVoxel = name && { ...name, tiles: [], scale: 1, spin: false };
  if (def.openVoxel) def.voxels.push(def.openVoxel);
}

function readDefineVoxelTiles(reader: DefReader, key: Token, { openVoxel }: DefInProgress): void {
  const range = reader.range(key, reader.integer(key), reader.integer(key));
  if (!openVoxel) reader.reject(key, 'definevoxeltiles has no definevoxel before it', 'Name the model first.');
  else if (range) openVoxel.tiles.push(range);
}

function readTileFromTexture(reader: DefReader, key: Token, def: Def): void {
  const tile = reader.tile(key);
  const change: Partial<DefTiles> = {};
  const skipNumber = (at: Token): unknown => reader.integer(at);
  const picture = (at: Token): unknown => (change.picture = reader.fileName(at));
  const x = (at: Token): unknown => (change.xOffset = readOffset(reader, at));
  const y = (at: Token): unknown => (change.yOffset = readOffset(reader, at));
  const view = (at: Token): unknown => (change.view = VIEW_TYPES[(reader.integer(at) ?? 0) & 7]);
  const keys: BlockKeys = {
    ...{ file: picture, name: picture, xoffset: x, xoff: x, yoffset: y, yoff: y, extra: view, view },
    ...{ alphacut: skipNumber, surface: skipNumber, shade: skipNumber },
    ...{ texhitscan: flag, nofullbright: flag, texture: flag, truenpot: flag },
    voxel: (at) => (change.voxelId = reader.integer(at)),
    ifcrc: (at) => (change.condition = readChecksum(reader, at)),
    ifmatch: (at) => (change.condition = readCondition(reader, at)),
  };
  reader.block(key, keys);
  if (tile) def.tiles.push({ kind: 'tiles', ...tile, ...change });
}

/** The ports clamp an offset to a signed byte. */
function readOffset(reader: DefReader, key: Token): number {
  const offset = reader.integer(key) ?? 0;
  const held = clampOffset(offset);
  if (held !== offset) {
    const message = `an offset of ${offset} is cut to ${held}`;
    reader.report(key, fault('warning', 'bad-value', message, 'Keep it from -128 to 127, or pad the picture.'));
  }
  return held;
}

function readTileFromPicture(reader: DefReader, key: Token, def: Def): void {
  const [tile, picture] = [reader.tile(key), reader.fileName(key)];
  if (tile && picture) def.tiles.push({ kind: 'tiles', ...tile, picture, view: 'single' });
}

/** A blank tile loses its attributes, and with them Blood's view type. */
function readBlankTiles(reader: DefReader, key: Token, def: Def, range?: TileRange): void {
  const [width, height] = [reader.integer(key), reader.integer(key)];
  if (!range || width === undefined || height === undefined) return;
  def.tiles.push({ kind: 'tiles', ...range, blank: [width, height], view: 'single' });
}

function readCopy(reader: DefReader, key: Token, def: Def): void {
  const tile = reader.tile(key);
  if (tile) def.tiles.push({ kind: 'tiles', ...tile, isCopy: true });
  reader.skipArguments();
}

function readArtFile(reader: DefReader, key: Token, def: Def): void {
  const art: { name?: FileName; first?: number } = {};
  reader.block(key, {
    file: (at) => (art.name = reader.fileName(at)),
    tile: (at) => (art.first = reader.tile(at)?.first),
  });
  if (reader.scope.dialect === 'raze') {
    const hint = 'Use tilefromtexture, or name the file TILESnnn.ART and put it at the top of the pack.';
    reader.reject(key, 'Raze has no artfile statement', hint);
  } else if (art.name) def.tiles.push({ kind: 'art', ...art.name, first: art.first });
  else reader.reject(key, 'artfile names no file', 'Add file "NAME.ART" to it.');
}

function readMapInfo(reader: DefReader, key: Token, def: Def): void {
  const info: MapInfo = { file: key.file, line: key.line, digests: [] };
  const skipValue = (): unknown => reader.peek()?.word === '}' || reader.next();
  reader.block(key, {
    mapfile: (at) => (info.mapFile = reader.fileName(at)?.name),
    mapmd4: (at) => info.digests.push(reader.fileName(at)?.name.toLowerCase() ?? ''),
    mhkfile: (at) => (info.mhkFile = reader.fileName(at)),
    maptitle: skipValue,
    mapart: skipValue,
  });
  def.mapInfos.push(info);
}

/** `rffdefineid NAME TYPE ID ARCHIVE`. */
function readResource(reader: DefReader, key: Token, def: Def): void {
  const [stem, type, id] = [reader.fileName(key), reader.fileName(key), reader.integer(key)];
  reader.fileName(key);
  if (stem && type?.name.toLowerCase() === 'kvx' && id !== undefined) {
    def.resources.push({ ...stem, name: `${stem.name}.${type.name}`, id });
  }
}
