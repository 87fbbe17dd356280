// A model as the Edit tab gets it.

import { builtinPalette } from '../../../assets/builtin-palette.js';
import { isBlank } from '../../../assets/model-files.js';
import { emptyGrid } from '../../../core/bit-grid.js';
import { usageError, VoxtoolError } from '../../../core/errors.js';
import type { FileLookup } from '../../../core/lookup.js';
import { option } from '../../../core/option-names.js';
import { PALETTE_BYTES, type Palette, samePalette } from '../../../core/palette.js';
import { wholeNumber } from '../../../core/values.js';
import { type Vec3, vec3 } from '../../../core/vec.js';
import { readKvx } from '../../../formats/voxel/kvx.js';
import { paletteOfKvx } from '../../../formats/voxel/kvx-model.js';
import { modelsFor } from '../../../mod/project/for-target.js';
import { largestPart } from '../../../ports/capacity.js';
import { PORT_FACTS, type Port, targetOfPort } from '../../../ports/index.js';
import { hasCentredSprites, type ModelBox, modelAnchor, namedPivot, tileAnchor } from '../../../ports/placement.js';
import { paletteRamps } from '../../../voxel/edit/palette-ramps.js';
import { shadeTable } from '../../../voxel/palette-tables.js';
import { type EditSource, NEW_MODEL, type NewQuery } from '../../shared/edit.js';
import type { PreviewSprite } from '../../shared/protocol.js';
import type { OpenModels } from '../open-models.js';
import { type PreviewOptions, previewModel } from '../preview/model.js';
import { type ModelSource, targetOfProject } from '../preview/sources.js';
import { copyFolder, editFileOf, folderInWords, storedKvx } from './places.js';

/** A source, and how it is shown. */
export type Shown = readonly [source: ModelSource, lookup: FileLookup, options: PreviewOptions];

/** One frame of a source, with the indices that its file has or that a build gives it. */
export async function editSource(
  [source, lookup, options]: Shown,
  wanted: number,
  openModels: OpenModels,
): Promise<EditSource> {
  const bytes = storedKvx(source);
  const kvx = bytes && readKvx(bytes);
  const own = kvx && paletteOfKvx(kvx);
  const target = targetOfPort(options.port);
  const [built] = source.project ? modelsFor(source.project, targetOfProject(source.project, target)) : [];
  // A build matches a KVX of another palette to the game's, so its indices mean the colours that it carries.
  const isMatched = own && built && !built.options.asIs && !built.options.keepIndices && !isBlank(own);
  const game = isMatched && options.game && !samePalette(own, options.game) ? undefined : options.game;
  // What is edited goes into a project as it is, so it must have the project's palette.
  const other = source.project ? undefined : options.other;
  const preview = await (kvx
    ? previewModel({ ...source, project: undefined }, lookup, { ...options, game, other, animation: undefined })
    : previewModel(source, lookup, { ...options, other }));

  const frame = wanted in preview.frames ? wanted : 0;
  const { mips, sprite } = preview.frames[frame];
  const [model] = mips;
  const port = preview.standsAs ?? options.port;
  const keepsOwn = own && !other && (isBlank(own) ? !game : !samePalette(own, preview.palette));
  const isForeign = Boolean(own && game && !isBlank(own) && !samePalette(own, game));
  const keepsTile = built ? !built.fallback : source.uses.length > 0;
  const hangsOnMiddle = keepsTile && openModels.catalogue(target).isCentred && hasCentredSprites(port);
  return {
    file: editFileOf(source, target, preview.checksum, openModels),
    model,
    frame,
    ...coloursOf(preview.palette, options.game, openModels),
    isPaletteFree: !source.project && (game ? isForeign : source.uses.length === 0),
    storedPalette: keepsOwn ? new Uint8Array(PALETTE_BYTES).map((_, at) => kvx.palette[at] ?? 0) : undefined,
    port,
    hangsOnMiddle,
    tile:
      preview.picture && !sprite.isTile
        ? fittedTile(preview.picture, model)
        : placedTile(sprite, model, port, { scale: preview.scale, centred: hangsOnMiddle }),
  };
}

/** An empty grid, which fits a tile of the game if one is named. */
export async function newSource(
  query: NewQuery,
  options: Pick<PreviewOptions, 'port' | 'game' | 'gameTile'>,
  beside: Shown | undefined,
  openModels: OpenModels,
): Promise<EditSource> {
  const { port, game } = options;
  const largest = largestPart(targetOfPort(port));
  const sides = wholeNumber(1, Math.min(...largest));
  const side = sides.parse(query.side);
  if (side === undefined)
    throw usageError(`the size must be ${sides.expects}, not "${query.side}"`, 'It can grow later.');
  const tile = query.tile ? options.gameTile?.(Number(query.tile)) : undefined;
  if (query.tile && !tile) {
    throw new VoxtoolError('missing', `there is no tile ${query.tile} at hand`, {
      hint: openModels.options.gameDir
        ? "Give the number of one of the game's tiles."
        : `Give the number of one, and start the viewer with ${option('gameDir')}.`,
    });
  }

  const wanted = tile ? [tile.width, side, tile.height] : [side, side, side];
  const size: Vec3 = vec3((axis) => Math.min(wanted[axis], largest[axis]));
  const pivot = namedPivot(size, PORT_FACTS[port].placement.defaultPivot);
  const model = { size, pivot, solid: emptyGrid(size), cells: new Uint32Array(), indices: new Uint8Array() };
  // A mesh's own palette suits that mesh alone, but a KVX most often carries its game's.
  const stored = beside && storedKvx(beside[0]);
  const carried = stored && paletteOfKvx(readKvx(stored));
  const folder = copyFolder(beside?.[0], openModels);
  const name = tile ? `${query.tile?.padStart(4, '0')}.kvx` : 'new.kvx';
  const picture = tile ?? { width: 1, height: 1, offset: [0, 0] as const, indices: Uint8Array.of(255) };
  return {
    file: {
      key: NEW_MODEL,
      name: 'New model',
      checksum: 0,
      copy: { reason: 'It has no file yet.', name, folder: folder && folderInWords(folder) },
    },
    model,
    frame: 0,
    ...coloursOf(game ?? (carried && !isBlank(carried) ? carried : builtinPalette()), game, openModels),
    isPaletteFree: false,
    port,
    hangsOnMiddle: false,
    tile: fittedTile({ ...picture, isTile: tile !== undefined }, model),
  };
}

/** A palette that a file carries has no shade table, so one that is known and has the same colours stands in for it. */
function coloursOf(
  shown: Palette,
  game: Palette | undefined,
  { palettes }: OpenModels,
): Pick<EditSource, 'palette' | 'paletteName' | 'ramps'> {
  const known = [...palettes.values(), ...(game ? [{ name: "The project's", palette: game }] : [])].find((each) =>
    samePalette(each.palette, shown),
  );
  const { colours } = shown;
  const { shades = shown.shades ?? shadeTable(colours) } = known?.palette ?? {};
  return {
    palette: { colours, shades },
    paletteName: known?.name ?? 'Its own',
    ramps: paletteRamps({ colours, shades: known?.palette.shades }),
  };
}

/** A tile where the game would draw it, if it drew both. */
function placedTile(
  picture: PreviewSprite,
  model: ModelBox,
  port: Port,
  { scale, centred }: { scale: number; centred: boolean },
): EditSource['tile'] {
  if (picture.followsPivot) return fittedTile(picture, model);
  const setup = { tile: picture, scale, centred };
  const [[x, , z], [across, down]] = [modelAnchor(model, port, setup), tileAnchor(picture, setup)];
  return { picture, left: x - across / scale, top: z - down / scale, scale };
}

/** A picture as tall as the model's box, and in the middle of it. */
function fittedTile(picture: PreviewSprite, { size }: ModelBox): EditSource['tile'] {
  const scale = picture.height / size[2];
  return { picture, left: (size[0] - picture.width / scale) / 2, top: 0, scale };
}
