import { builtinPalette } from '../../assets/builtin-palette.js';
import { loadGameTiles } from '../../assets/game-tiles.js';
import { readModel } from '../../assets/model-files.js';
import { loadPalette } from '../../assets/palette-source.js';
import { type Remark, usageError } from '../../core/errors.js';
import { type Palette, samePalette } from '../../core/palette.js';
import { baseName } from '../../core/paths.js';
import type { Tile } from '../../core/tile.js';
import { xyz } from '../../core/values.js';
import { describeMesh } from '../../formats/mesh/index.js';
import { projectPalette } from '../../mod/build/palette.js';
import { type DiskLookup, diskLookup } from '../../node/disk/disk-lookup.js';
import { measureTone } from '../../operations/convert/like.js';
import type { Target } from '../../ports/index.js';
import {
  type Catalogue,
  type ModelQuery,
  PALETTE_OF_MODEL,
  type PivotRequest,
  type Preview,
  type Recipe,
  type RecipeQuery,
  type SentFile,
  type SourceMesh,
} from '../shared/protocol.js';
import { tuningOfQuery } from '../shared/tuning.js';
import { backgroundMakers } from './background.js';
import { editRoutes } from './edit/routes.js';
import type { OpenModels, PaletteOrigin } from './open-models.js';
import { packFindings } from './pack-findings.js';
import { PivotSaver } from './pivot-saver.js';
import { filesToCopy, filesToShow, type PreviewOptions, previewModel, previewThumbnail } from './preview/model.js';
import { asDownload, withFirstPivot } from './preview/pivot.js';
import { sourceMesh } from './preview/source-mesh.js';
import { type ModelSource, targetOfProject } from './preview/sources.js';
import { tunedSource } from './preview/tuned-source.js';
import { Recent } from './recent.js';
import { recipeOf } from './recipe.js';
import type { Routes } from './server.js';
import { worldRoutes } from './world-routes.js';

type Query = Partial<ModelQuery>;

/** What the functions of `preview/` take, and where the palette that they will use is from. */
type Resolved = [source: ModelSource, lookup: DiskLookup, options: PreviewOptions & { origin?: PaletteOrigin }];

/** Enough for the model on show and the one beside it, while thumbnails are being made. */
const READINGS_KEPT = 32;

/** What the list and the model view ask of the server. */
export function modelRoutes(openModels: OpenModels): Routes {
  const { palette, paletteOrigin, gameDir, fullbrights } = openModels.options;
  if (palette) openModels.palettes.set('game', { name: "The game's", palette, origin: paletteOrigin });
  openModels.palettes.set('builtin', { name: 'Built-in', palette: builtinPalette(), origin: { palette: 'builtin' } });

  const makerFor = backgroundMakers(openModels);
  const targetOf = (query: Query): Target => openModels.targetOf(query);
  const saver = new PivotSaver(openModels);

  const tilesOfGames = new Map<string, Map<number, Tile>>();
  function tileOfGame(folder: string | undefined, number: number): Tile | undefined {
    if (folder === undefined) return undefined;
    const tiles = tilesOfGames.get(folder) ?? loadGameTiles(folder, diskLookup());
    tilesOfGames.set(folder, tiles);
    return tiles.get(number);
  }

  const readings = new Recent<Promise<unknown>>(READINGS_KEPT);
  /** What `read` gives. It is not run again for each step of a slider, but only when the model's files have changed. */
  function once<T>(id: string, what: string, read: () => Promise<T>): Promise<T> {
    return readings.of([id, openModels.revisionOf(id), what].join(), read) as Promise<T>;
  }

  async function otherPalette(
    id: string,
    query: Query,
  ): Promise<{ palette: Palette; origin?: PaletteOrigin } | undefined> {
    const { palette: wanted = '' } = query;
    if (!wanted.startsWith(PALETTE_OF_MODEL)) return openModels.palettes.get(wanted);
    const { path } = openModels.sourceOf(wanted.slice(PALETTE_OF_MODEL.length), targetOf(query));
    return {
      palette: await once(id, wanted, () => loadPalette(path, openModels.lookupFor(id))),
      origin: { palette: path },
    };
  }

  /** A project brings its own palette and game folder. */
  async function resolve({ id = '', ...query }: Query): Promise<Resolved> {
    const listed = openModels.sourceOf(id, targetOf(query));
    // The thread that converts a mesh tells which listings matter to it.
    const lookup = openModels.lookupFor(id, { byNameAlone: true });
    const own = listed.project && (await projectPalette(listed.project, openModels.lookupFor(id)));
    const game = own ? own.palette : palette;
    const other = await otherPalette(id, query);
    const tuning = tuningOfQuery(query);
    // What cannot be measured is left for the build to report.
    const source = await tunedSource(listed, targetOf(query), tuning, (path) =>
      once(id, path, () => measureTone(path, openModels.lookupFor(id), game).catch(() => undefined)),
    );
    const options: Resolved[2] = {
      port: openModels.portOf(query),
      game,
      other: other?.palette,
      origin: other?.origin ?? (own ? { palette: own.source } : paletteOrigin),
      fullbrights,
      animation: query.animation,
      gameTile: (number) => tileOfGame(source.project?.gameDir ?? gameDir, number),
      make: makerFor(id, Object.keys(tuning).length > 0),
      describe: (...mesh) => once(id, 'mesh', () => describeMesh(...mesh)),
    };
    return [source, lookup, options];
  }

  async function model(query: Query): Promise<Preview> {
    const [source, lookup, options] = await resolve(query);
    const preview = await previewModel(source, lookup, options);
    const known = [...openModels.palettes.values()].find((each) => samePalette(each.palette, preview.palette));
    const chosen = options.other && `That of ${baseName(options.origin?.palette ?? '')}`;
    const paletteName = known?.name ?? chosen ?? (source.project && options.game ? "The project's" : 'Its own');
    const readOnly = saver.whyReadOnly(query.id ?? '', source, preview.isMesh, query.animation);
    return { ...preview, paletteName, readOnly };
  }

  async function mesh(query: Query): Promise<SourceMesh> {
    const [source, lookup, options] = await resolve(query);
    const { files, options: madeWith = {} } = await filesToShow(source, lookup, options);
    return sourceMesh(source.path, lookup, madeWith, readModel(files[0].bytes).model.size[2]);
  }

  async function copy({ pivot, ...query }: PivotRequest): Promise<SentFile> {
    const [source, lookup, options] = await resolve(query);
    return asDownload(withFirstPivot(await filesToCopy(source, lookup, options), pivot), source.path);
  }

  async function recipe({ pivot: typed, ...query }: Partial<RecipeQuery>): Promise<Recipe> {
    const pivot = typed === undefined ? undefined : xyz.parse(typed);
    if (typed !== undefined && !pivot) throw usageError(`pivot needs ${xyz.expects}, not "${typed}"`);
    const [source, lookup, options] = await resolve(query);
    const choices = {
      target: targetOf(query),
      palette: options.origin,
      isOtherPalette: options.other !== undefined,
      pivot,
    };
    return recipeOf(source, await filesToShow(source, lookup, options), choices, openModels);
  }

  const worlds = worldRoutes(openModels, resolve);
  const thumbnail = async (query: Query): Promise<unknown> =>
    (await worlds.thumbnail(query)) ?? previewThumbnail(...(await resolve(query)));
  const findings = (query: Query): Promise<unknown> => packFindings(openModels, targetOf(query));
  const catalogue = (query: Query): Catalogue => openModels.catalogue(targetOf(query));
  const unlisted = (query: Query): Remark => whyUnlisted(openModels, query.id ?? '', targetOf(query));
  const editing = editRoutes(openModels, { resolve, gameTile: (number) => tileOfGame(gameDir, number) });
  return {
    get: { ...editing.get, ...worlds.get, catalogue, model, thumbnail, source: mesh, findings, unlisted, recipe },
    post: { ...editing.post, copy, pivot: (request: PivotRequest) => saver.save(request) },
  };
}

/** Why a model that the list had is not in it. */
function whyUnlisted(openModels: OpenModels, id: string, target: Target): Remark {
  const { path: file, project } = openModels.sourceOf(id, target);
  const mistake =
    project &&
    openModels
      .catalogue(target)
      .problems.find(({ file }) => [project.path, ...project.modelFiles].includes(file ?? ''));
  if (mistake) return mistake;
  const lookup = diskLookup();
  const gone = [project?.path, file].find((path) => path && lookup.find(path) === undefined);
  if (gone) return { file: gone, message: 'the file is not there now', hint: 'It is shown as soon as it is back.' };
  const hint = 'Choose another model, or another port at the top of the page.';
  if (!project) return { file, message: 'no open script names it', hint };
  return { file, message: `the project leaves it out of ${targetOfProject(project, target)}`, hint };
}
