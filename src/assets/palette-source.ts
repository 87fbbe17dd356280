import { checkNotEmpty, inFileAsync, VoxtoolError } from '../core/errors.js';
import { findFormat, readWithinLimits } from '../core/format.js';
import type { FileLookup } from '../core/lookup.js';
import { PALETTE_BYTES, type Palette } from '../core/palette.js';
import { baseName, extensionOf, folderOf } from '../core/paths.js';
import { isRawPal, readRawPal } from '../formats/game/pal.js';
import { PALETTE_FORMATS } from '../formats/game/palettes.js';
import { IMAGE_FORMATS, type ImageFormat } from '../formats/image/index.js';
import { VOXEL_FORMATS, type VoxelFormat } from '../formats/voxel/index.js';
import { generatePalette } from '../voxel/quantize.js';
import { builtinPalette } from './builtin-palette.js';
import { findGameFile } from './game-files.js';
import { isBlank } from './model-files.js';

/** What the games call their palettes. */
const GAME_PALETTES = ['BLOOD.PAL', 'PALETTE.DAT', 'PLAYPAL', 'PLAYPAL.LMP', 'PLAYPAL.PAL'];
const DOOM_PALETTE = /^playpal(\.lmp|\.pal)?$/i;

/** The palettes whose shades lie in another file. COLORMAP's rows past 32 are not shades. */
const SHADE_FILES = [
  { palette: /^blood\.pal$/i, names: ['NORMAL.PLU'], rows: 64 },
  { palette: DOOM_PALETTE, names: ['COLORMAP', 'COLORMAP.LMP'], rows: 32 },
];

const SOURCES_HINT =
  'Name a PALETTE.DAT, a PAL or GIMP palette, a voxel model, an indexed picture, a game folder or archive, or "builtin".';

/**
 * The palette that `source` stands for: "builtin", a palette file, a voxel model, an indexed picture, or a game's
 * folder or archive. It has shades wherever the game's files give them.
 */
export async function loadPalette(source: string, lookup: FileLookup): Promise<Palette> {
  if (isBuiltinPalette(source)) return builtinPalette();
  const path = paletteFileOf(source, lookup);
  return inFileAsync(path, async () => {
    const bytes = readWithinLimits([...VOXEL_FORMATS, ...IMAGE_FORMATS, ...PALETTE_FORMATS], path, lookup);
    const palette = await readPalette(bytes, path, lookup);
    const shades = palette.shades ?? shadesBeside(path, lookup);
    return shades ? { ...palette, shades } : palette;
  });
}

/** Whether a palette source is voxtool's own, and so not a path. */
export function isBuiltinPalette(source: string): boolean {
  return source.toLowerCase() === 'builtin';
}

/** The path of the palette in a game's folder or archive, if it has one. */
export function findGamePalette(gameDir: string, lookup: FileLookup): string | undefined {
  return findGameFile(gameDir, GAME_PALETTES, lookup);
}

function paletteFileOf(source: string, lookup: FileLookup): string {
  const path = lookup.find(source);
  if (path === undefined) {
    throw new VoxtoolError('missing', 'there is no such palette', { file: source, hint: SOURCES_HINT });
  }
  if (!lookup.isFolder(path) && lookup.list(path).length === 0) return path;
  const inside = findGamePalette(path, lookup);
  if (inside !== undefined) return inside;
  throw new VoxtoolError('missing', 'it holds no PALETTE.DAT, BLOOD.PAL or PLAYPAL', {
    file: path,
    hint: 'Name the folder in which the game is installed, or the palette file itself.',
  });
}

async function readPalette(bytes: Uint8Array, path: string, lookup: FileLookup): Promise<Palette> {
  checkNotEmpty(bytes, SOURCES_HINT);
  // Doom keeps 14 palettes in one lump, of which the first is the plain one.
  if (DOOM_PALETTE.test(baseName(path))) return readRawPal(bytes.subarray(0, PALETTE_BYTES));
  // A bare palette may begin with any bytes, even those of another format.
  if (isRawPal(bytes) && ['pal', 'act', 'dat'].includes(extensionOf(path))) {
    return findFormat(PALETTE_FORMATS, bytes, path)?.read(bytes) ?? readRawPal(bytes);
  }
  const readers = [
    ...VOXEL_FORMATS.map((format) => ({ ...format, palette: () => paletteOfModel(format, bytes) })),
    ...IMAGE_FORMATS.map((format) => ({ ...format, palette: () => paletteOfPicture(format, bytes, lookup) })),
    ...PALETTE_FORMATS.map((format) => ({ ...format, palette: () => format.read(bytes) })),
  ];
  const reader = findFormat(readers, bytes, path);
  if (reader) return reader.palette();
  throw new VoxtoolError('unsupported', 'it holds no palette that voxtool reads', { hint: SOURCES_HINT });
}

/** A true-colour KV6 stands for the colours that it shows. */
function paletteOfModel(format: VoxelFormat, bytes: Uint8Array): Palette {
  const { model } = format.read(bytes);
  const palette = model.indexed?.palette ?? generatePalette([model]);
  if (!isBlank(palette)) return palette;
  throw new VoxtoolError('missing', `this ${format.name} has no palette`, { hint: SOURCES_HINT });
}

async function paletteOfPicture(format: ImageFormat, bytes: Uint8Array, lookup: FileLookup): Promise<Palette> {
  const { indexed } = await format.read(bytes, lookup);
  if (indexed) return indexed.palette;
  throw new VoxtoolError('unsupported', `this ${format.name} is in true colour, and has no palette`, {
    hint: 'Save it as an indexed picture of 256 colours.',
  });
}

function shadesBeside(path: string, lookup: FileLookup): Uint8Array | undefined {
  const kind = SHADE_FILES.find(({ palette }) => palette.test(baseName(path)));
  const file = kind && findGameFile(folderOf(path), kind.names, lookup);
  if (!kind || file === undefined) return undefined;
  const table = lookup.read(file);
  if (table.length >= 256 * kind.rows) return table.subarray(0, 256 * kind.rows);
  throw new VoxtoolError('damaged', `damaged shade table: ${kind.rows} shades do not fit in ${table.length} bytes`, {
    file,
    hint: 'Copy the file from the game again.',
  });
}
