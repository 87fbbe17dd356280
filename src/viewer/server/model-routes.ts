import { builtinPalette } from '../../assets/builtin-palette.js';
import { loadGameTiles } from '../../assets/game-tiles.js';
import { readModel } from '../../assets/model-files.js';
import type { Remark } from '../../core/errors.js';
import { samePalette } from '../../core/palette.js';
import type { Tile } from '../../core/tile.js';
import { projectPalette } from '../../mod/build/palette.js';
import { type DiskLookup, diskLookup } from '../../node/disk/disk-lookup.js';
import { PORTS, type Port, type Target, targetOfPort } from '../../ports/index.js';
import type { Catalogue, ModelQuery, PivotRequest, Preview, SentFile, SourceMesh } from '../shared/protocol.js';
import { backgroundMakers } from './background.js';
import type { OpenModels } from './open-models.js';
import { packFindings } from './pack-findings.js';
import { PivotSaver } from './pivot-saver.js';
import { filesToCopy, filesToShow, type PreviewOptions, previewModel, previewThumbnail } from './preview/model.js';
import { asDownload, withFirstPivot } from './preview/pivot.js';
import { sourceMesh } from './preview/source-mesh.js';
import { type ModelSource, targetOfProject } from './preview/sources.js';
import type { Routes } from './server.js';

type Query = Partial<ModelQuery>;

/** What the list and the model view ask of the server. */
export function modelRoutes(openModels: OpenModels): Routes {
  const { palette, gameDir, fullbrights } = openModels.options;
  if (palette) openModels.palettes.set('game', { name: "The game's", palette });
  openModels.palettes.set('builtin', { name: 'Built-in', palette: builtinPalette() });

  const makerFor = backgroundMakers(openModels);
  const portOf = ({ port }: Query): Port => PORTS.find((known) => known === port) ?? openModels.options.port;
  const targetOf = (query: Query): Target => targetOfPort(portOf(query));
  const saver = new PivotSaver(openModels);

  const tilesOfGames = new Map<string, Map<number, Tile>>();
  function tileOfGame(folder: string | undefined, number: number): Tile | undefined {
    if (folder === undefined) return undefined;
    const tiles = tilesOfGames.get(folder) ?? loadGameTiles(folder, diskLookup());
    tilesOfGames.set(folder, tiles);
    return tiles.get(number);
  }

  /** All that the functions of `preview/` take. A project brings its own palette and game folder. */
  async function resolve({ id = '', ...query }: Query): Promise<[ModelSource, DiskLookup, PreviewOptions]> {
    const source = openModels.sourceOf(id, targetOf(query));
    // The thread that converts a mesh tells which listings matter to it.
    const lookup = openModels.lookupFor(id, { byNameAlone: true });
    const game = source.project ? (await projectPalette(source.project, openModels.lookupFor(id))).palette : palette;
    const other = openModels.palettes.get(query.palette ?? '')?.palette;
    const gameTile = (number: number): Tile | undefined => tileOfGame(source.project?.gameDir ?? gameDir, number);
    const { animation } = query;
    return [source, lookup, { port: portOf(query), game, other, fullbrights, animation, gameTile, make: makerFor(id) }];
  }

  async function model(query: Query): Promise<Preview> {
    const [source, lookup, options] = await resolve(query);
    const preview = await previewModel(source, lookup, options);
    const known = [...openModels.palettes.values()].find((each) => samePalette(each.palette, preview.palette));
    const paletteName = known?.name ?? (source.project && options.game ? "The project's" : 'Its own');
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

  const thumbnail = async (query: Query): Promise<unknown> => previewThumbnail(...(await resolve(query)));
  const findings = (query: Query): Promise<unknown> => packFindings(openModels, targetOf(query));
  const catalogue = (query: Query): Catalogue => openModels.catalogue(targetOf(query));
  const unlisted = (query: Query): Remark => whyUnlisted(openModels, query.id ?? '', targetOf(query));
  return {
    get: { catalogue, model, thumbnail, source: mesh, findings, unlisted },
    post: { copy, pivot: (request: PivotRequest) => saver.save(request) },
  };
}

/** Why a model that the list had is not in it. */
function whyUnlisted(openModels: OpenModels, id: string, target: Target): Remark {
  const { path: file, project } = openModels.sourceOf(id, target);
  const mistake = project && openModels.catalogue(target).problems.find((problem) => problem.file === project.path);
  if (mistake) return mistake;
  const lookup = diskLookup();
  const gone = [project?.path, file].find((path) => path && lookup.find(path) === undefined);
  if (gone) return { file: gone, message: 'the file is not there now', hint: 'It is shown as soon as it is back.' };
  const hint = 'Choose another model, or another port at the top of the page.';
  if (!project) return { file, message: 'no open script names it', hint };
  return { file, message: `the project leaves it out of ${targetOfProject(project, target)}`, hint };
}
