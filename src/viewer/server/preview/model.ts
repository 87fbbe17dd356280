// A model as the viewer's page gets it.

import { writeModel } from '../../../assets/model-files.js';
import { indicesInPalette } from '../../../assets/tile-picture.js';
import { asBadInput, inFile, VoxtoolError } from '../../../core/errors.js';
import { readWithinLimits } from '../../../core/format.js';
import type { FileLookup } from '../../../core/lookup.js';
import { type Palette, samePalette } from '../../../core/palette.js';
import { withoutExtension } from '../../../core/paths.js';
import type { Tile } from '../../../core/tile.js';
import { clamp } from '../../../core/vec.js';
import type { IndexedModel } from '../../../core/voxel-model.js';
import { IMAGE_FORMATS, readImage } from '../../../formats/image/index.js';
import { describeMesh } from '../../../formats/mesh/index.js';
import { shownParts } from '../../../formats/mesh/selection.js';
import { subjectOf } from '../../../mod/build/sculpt-model.js';
import { checkModel } from '../../../mod/checks/model.js';
import type { ModelOptions } from '../../../mod/project/project.js';
import { remapFile } from '../../../operations/remap.js';
import { withOwnPalette } from '../../../operations/sculpt/find.js';
import { loadPictures } from '../../../operations/sculpt/pictures.js';
import { PORT_FACTS, type Port, targetOfPort } from '../../../ports/index.js';
import { DEFAULT_SIZE } from '../../../voxel/fit.js';
import { shadeTable } from '../../../voxel/palette-tables.js';
import { drawPortrait } from '../../../voxel/portrait.js';
import { renderSprites } from '../../../voxel/sprite.js';
import type { Preview, PreviewMip, PreviewSprite, Thumbnail } from '../../shared/protocol.js';
import { tuningIn } from '../../shared/tuning.js';
import { type FileOptions, type VoxelFile, type VoxelFiles, voxelFilesOf } from './files.js';
import { type Coloured, type Colouring, colouredModel } from './mips.js';
import { checksumOf, pivotRefusal } from './pivot.js';
import type { ModelSource } from './sources.js';

/** How a model is to be shown. */
export interface PreviewOptions
  extends Omit<Colouring, 'heedsOwn'>,
    Pick<FileOptions, 'animation' | 'make' | 'describe'> {
  port: Port;
  /** One of the game's own tiles, if the game is at hand. */
  gameTile?(number: number): Tile | undefined;
}

/** In pixels, which is twice the size at which the list shows it. */
const THUMBNAIL_SIDE = 96;

/** A source's voxel files, as they are made for these options. */
export async function filesToShow(
  source: ModelSource,
  lookup: FileLookup,
  options: PreviewOptions,
): Promise<VoxelFiles> {
  const target = targetOfPort(options.port);
  const made = await voxelFilesOf(source, lookup, { ...options, target, palette: options.other ?? options.game });
  if (made.files.length > 0) return made;
  const hint = 'Choose another port at the top of the page.';
  throw new VoxtoolError('missing', `the project leaves it out of ${target}`, { file: source.path, hint });
}

/** Every frame and mip of a model, and what the panel says of it. */
export async function previewModel(
  source: ModelSource,
  lookup: FileLookup,
  options: PreviewOptions,
): Promise<Omit<Preview, 'paletteName' | 'readOnly'>> {
  const { files, options: madeWith, ...about } = await filesToShow(source, lookup, options);
  const scale = about.scale ?? source.uses[0]?.scale ?? 1;
  const first = coloured(files[0], options);
  const { colours, shades = shadeTable(colours) } = first.top.indexed.palette;
  const palette = { colours, shades };
  // The page has one palette for all frames.
  const others = files.slice(1).map((file) => coloured(file, { ...options, other: palette }));
  const tile = files.length === 1 ? await tileOf(source, palette, lookup, options) : undefined;
  const frames = [first, ...others].map(({ top, mips }, frame) => {
    const { picture, bytes } = files[frame];
    const sprite = picture ? { ...picture, isTile: true, followsPivot: true } : (tile ?? spriteOf(top, scale));
    return { mips: mips().map(previewMip), sprite, fileBytes: bytes.length };
  });

  const [{ bytes, path }] = files;
  const findings = checkModel(bytes, path, {
    target: targetOfPort(options.port),
    palette: options.other ?? options.game,
  });
  const notes = [...about.notes, ...first.notes];
  const { colourError } = first;
  const { ownTable } = source;
  const tuning = about.isMesh
    ? tuningIn({ ...madeWith, size: madeWith?.size ?? figureSize(about, madeWith) })
    : undefined;
  return {
    ...about,
    frames,
    scale,
    palette,
    checksum: checksumOf(files),
    colourError,
    findings,
    notes,
    ownTable,
    tuning,
    parts: about.isMesh ? await partsOf(source.path, madeWith, lookup, options) : undefined,
    picture: await sourcePicture({ source: source.path, options: madeWith }, palette, lookup),
  };
}

/** A clip's size is that of its figure at rest, which its own box may be twice. A figure is about as large as tall. */
function figureSize({ clip }: Pick<Preview, 'clip'>, { time, height, scale }: ModelOptions = {}): number | undefined {
  return (clip || time !== undefined) && scale === undefined ? (height ?? DEFAULT_SIZE) : undefined;
}

/** Pictures have no parts, and a sequence's may differ from file to file. */
async function partsOf(
  path: string,
  options: ModelOptions = {},
  lookup: FileLookup,
  { describe = describeMesh }: PreviewOptions,
): Promise<Preview['parts']> {
  if (options.sequence || subjectOf({ source: path, options })) return undefined;
  return shownParts(await describe(path, lookup, options), options);
}

async function sourcePicture(
  job: Parameters<typeof subjectOf>[0],
  palette: Palette,
  lookup: FileLookup,
): Promise<Preview['picture']> {
  const subject = subjectOf(job);
  if (!subject) return undefined;
  const front = await withOwnPalette({ ...subject, pictures: subject.pictures.slice(0, 1) }, lookup);
  const [{ width, height, indices }] = (await loadPictures(front, lookup, { palette, fullbrights: true })).pictures;
  return { width, height, indices, offset: [0, 0], isTile: false, views: subject.pictures.length };
}

/** A model's files in the palette that it is matched to, if any. One that cannot take a pivot becomes a KVX. */
export async function filesToCopy(
  source: ModelSource,
  lookup: FileLookup,
  options: PreviewOptions,
): Promise<VoxelFile[]> {
  const { files, isMesh } = await filesToShow(source, lookup, options);
  // A mesh is converted straight into the palette.
  if (isMesh) return files;
  const { other, fullbrights } = options;
  const output = { fullbrights, target: targetOfPort(options.port) };
  return files.map((file) =>
    inFile(file.path, () => {
      if (pivotRefusal([file])) {
        const bytes = writeModel(coloured(file, options).top, { ...output, format: 'kvx' });
        return { path: `${withoutExtension(file.path)}.kvx`, bytes };
      }
      return other ? { path: file.path, bytes: remapFile(file.bytes, file.path, other, output).bytes } : file;
    }),
  );
}

/** A model's picture for the list. */
export async function previewThumbnail(
  source: ModelSource,
  lookup: FileLookup,
  options: PreviewOptions,
): Promise<Thumbnail> {
  return thumbnailOf(coloured((await filesToShow(source, lookup, options)).files[0], options).top);
}

/** The list's picture of some voxels. */
export function thumbnailOf(top: IndexedModel): Thumbnail {
  const [side, room] = [THUMBNAIL_SIDE, THUMBNAIL_SIDE - 10];
  const picture = { width: side, height: side, rgba: new Uint8Array(4 * side * side) };
  drawPortrait(picture, top, { middle: [side / 2, side / 2], room: [room, room], largestScale: 16 });
  return { picture, size: top.size };
}

/** A file in the colours that it is shown in. */
export function coloured({ bytes, path }: VoxelFile, options: PreviewOptions): Coloured {
  const heedsOwn = PORT_FACTS[options.port].usesModelPalette === true;
  return inFile(path, () => colouredModel(bytes, path, { ...options, heedsOwn }));
}

function previewMip({ size, pivot, solid, cells, indexed }: IndexedModel): PreviewMip {
  return { size, pivot, solid, cells, indices: indexed.indices };
}

function spriteOf(model: IndexedModel, scale: number): PreviewSprite {
  // A DEF may give any scale, and the picture need be no finer than the model.
  const [sprite] = renderSprites(model, { scale: clamp(scale, 1 / 16, 1) });
  return { ...sprite, isTile: false, followsPivot: true };
}

/** The tile that the model replaces, if it can be had in `palette`. A tile that cannot be read is `check`'s to report. */
async function tileOf(
  { tile: own, uses }: ModelSource,
  palette: Palette,
  lookup: FileLookup,
  { game, gameTile }: PreviewOptions,
): Promise<PreviewSprite | undefined> {
  try {
    if (own?.picture) {
      const picture = await readImage(readWithinLimits(IMAGE_FORMATS, own.picture, lookup), own.picture, lookup);
      const { indices } = indicesInPalette(picture, palette);
      return { width: picture.width, height: picture.height, offset: own.offset ?? [0, 0], indices, isTile: true };
    }
    const number = uses[0]?.tile;
    const tile = own ? own.art : number === undefined ? undefined : gameTile?.(number);
    return tile && (!game || samePalette(game, palette)) ? { ...tile, isTile: true } : undefined;
  } catch (error) {
    return void asBadInput(error);
  }
}
