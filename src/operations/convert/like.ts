// `--like`: the tone and grain of other work, as plain options.

import { gameArtPaths, loadArt, loadGameTiles } from '../../assets/game-tiles.js';
import { isBlank, readModel } from '../../assets/model-files.js';
import { findGamePalette, loadPalette } from '../../assets/palette-source.js';
import { inFile, VoxtoolError } from '../../core/errors.js';
import { filesBelow } from '../../core/find-files.js';
import type { FileLookup } from '../../core/lookup.js';
import { option } from '../../core/option-names.js';
import type { Palette } from '../../core/palette.js';
import { extensionOf, folderOf } from '../../core/paths.js';
import type { Tile } from '../../core/tile.js';
import { clamp } from '../../core/vec.js';
import { coloursOfIndices } from '../../core/voxel-model.js';
import { MODEL_EXTENSIONS, readVoxelFile } from '../../formats/voxel/index.js';
import { type Look, lookOfModel, looksOfTiles, medianLook } from '../../voxel/look.js';
import type { ConvertOptions } from './options.js';

/** The options of `convert` that make models look like some others, with `light: 'soft'`. */
export interface Tone {
  exposure: number;
  contrast: number;
  grain: number;
}

/** Of more models or tiles than these, an even sample is measured. */
const [MOST_MODELS, MOST_TILES] = [200, 1000];

const HINT = "Name a folder or archive of voxel models, one such model, an ART file, or a game's folder.";

/**
 * The tone of a pack, an archive, a model, an ART file or a game's tiles. `palette` serves for what has none of its
 * own, which is a lone ART file or a model whose palette is blank.
 */
export async function measureTone(source: string, lookup: FileLookup, palette?: Palette): Promise<Tone> {
  const path = lookup.find(source);
  if (path === undefined) {
    throw new VoxtoolError('missing', 'there is no such file or folder to take the tone from', {
      file: source,
      hint: HINT,
    });
  }
  const looks = await looksAt(path, lookup, palette);
  if (looks.length > 0) return toneFor(medianLook(looks));
  throw new VoxtoolError('missing', 'there is nothing here to measure: no voxel model or tile that is large enough', {
    file: path,
    hint: HINT,
  });
}

/** The plain options that `like` stands for, given its `tone`. An option that is given beside it wins. */
export function plainOptions(
  { light, exposure, contrast, grain }: Pick<ConvertOptions, 'light' | keyof Tone>,
  tone: Tone,
): Required<Pick<ConvertOptions, 'light' | keyof Tone>> {
  return {
    light: light ?? 'soft',
    exposure: exposure ?? tone.exposure,
    contrast: contrast ?? tone.contrast,
    grain: grain ?? tone.grain,
  };
}

/** Options with their values, for a message. */
export function describeOptions(options: Record<string, string | number | undefined>, separator: string): string {
  return Object.entries(options)
    .map(([key, value]) => option(key, value))
    .join(separator);
}

/** The same options, with plain ones in place of `like`. */
export async function withoutLike({ like, ...options }: ConvertOptions, lookup: FileLookup): Promise<ConvertOptions> {
  return like ? { ...options, ...plainOptions(options, await measureTone(like, lookup, options.palette)) } : options;
}

/** The tone that brings a mesh of middling colours to `look`. The factors come from converting such meshes. */
function toneFor({ lightness, spread, grain }: Look): Tone {
  const rounded = (value: number, least: number, most: number): number =>
    Math.round(20 * clamp(value, least, most)) / 20 + 0;
  return {
    exposure: rounded(3.7 * Math.log2(lightness / 0.6), -4, 2),
    contrast: rounded(0.7 + 1.5 * spread, 0.7, 1.5),
    // Much of a rough pack's figure is drawn detail, which grain cannot stand in for.
    grain: rounded(2.4 * Math.sqrt(Math.max(0, grain - 0.01)), 0, 1),
  };
}

async function looksAt(path: string, lookup: FileLookup, palette?: Palette): Promise<Look[]> {
  const isOneFile = !lookup.isFolder(path) && lookup.list(path).length === 0;
  if (!isOneFile && findGamePalette(path, lookup) && gameArtPaths(path, lookup).length > 0) {
    return tileLooks([...loadGameTiles(path, lookup).values()], path, lookup, palette);
  }
  const files = isOneFile ? [path] : filesIn(path, lookup);
  const models = files.filter((file) => MODEL_EXTENSIONS.includes(extensionOf(file)));
  const looks = sampleOf(models, MOST_MODELS).flatMap((file) => {
    try {
      return inFile(file, () => modelLook(file, lookup, palette)) ?? [];
    } catch (error) {
      // A few damaged models do not change the tone of a pack.
      if (models.length > 1 && error instanceof VoxtoolError) return [];
      throw error;
    }
  });
  const art = looks.length > 0 ? [] : files.filter((file) => extensionOf(file) === 'art');
  if (art.length === 0) return looks;
  const tiles = art.flatMap((file) => loadArt(file, lookup).tiles);
  return tileLooks(tiles, folderOf(art[0]), lookup, palette);
}

/** The files below a folder, or those in its archives if it has neither models nor ART files. */
function filesIn(folder: string, lookup: FileLookup): string[] {
  const files = filesBelow(folder, lookup);
  if (files.some((file) => [...MODEL_EXTENSIONS, 'art'].includes(extensionOf(file)))) return files;
  return files.filter((file) => /\.(zip|pk3|kpf|grp|rff)$/i.test(file)).flatMap((file) => filesBelow(file, lookup));
}

function modelLook(path: string, lookup: FileLookup, palette?: Palette): Look | undefined {
  const { model } = readModel(readVoxelFile(path, lookup), path);
  if (!model.indexed || !isBlank(model.indexed.palette)) return lookOfModel(model);
  return palette && lookOfModel({ ...model, colours: coloursOfIndices({ ...model.indexed, palette }) });
}

async function tileLooks(tiles: Tile[], folder: string, lookup: FileLookup, given?: Palette): Promise<Look[]> {
  const own = findGamePalette(folder, lookup);
  const palette = own === undefined ? given : await loadPalette(own, lookup);
  if (!palette) {
    throw new VoxtoolError(
      'missing',
      'there is no palette beside the ART file, so its tiles have no colours to measure',
      {
        file: folder,
        hint: `Give the game's palette too, with ${option('palette')}.`,
      },
    );
  }
  const drawn = tiles.filter(({ indices }) => indices.length > 0);
  return looksOfTiles(sampleOf(drawn, MOST_TILES), palette);
}

function sampleOf<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => items[Math.floor((i * items.length) / most)]);
}
