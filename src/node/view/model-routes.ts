import { VoxtoolError } from '../../core/errors.js';
import { samePalette } from '../../core/palette.js';
import { baseName } from '../../core/paths.js';
import { PORTS, type Port } from '../../core/placement.js';
import type { Tile } from '../../core/tile.js';
import { projectPalette } from '../../mod/build/palette.js';
import { builtinPalette } from '../../mod/builtin-palette.js';
import { loadGameTiles } from '../../mod/game-tiles.js';
import { readModel } from '../../mod/model-files.js';
import { storedFrames } from '../../mod/preview/files.js';
import {
  filesToShow,
  type PreviewOptions,
  previewModel,
  previewThumbnail,
  targetOfPort,
} from '../../mod/preview/model.js';
import { asDownload, checksumOf, withFirstPivot } from '../../mod/preview/pivot.js';
import type { ModelQuery, PivotRequest, Preview, SentFile, SourceMesh } from '../../mod/preview/protocol.js';
import { sourceMesh } from '../../mod/preview/source-mesh.js';
import type { ModelSource } from '../../mod/preview/sources.js';
import { type DiskLookup, diskLookup } from '../disk-lookup.js';
import { outputGuard } from '../output-guard.js';
import { writeFiles } from '../write-files.js';
import { backgroundMakers } from './background.js';
import type { Library } from './library.js';
import { packFindings } from './pack-findings.js';
import type { Routes } from './server.js';

type Query = Partial<ModelQuery>;

/** What the list and the model view ask of the server. */
export function modelRoutes(library: Library): Routes {
  const { palette, gameDir, fullbrights } = library.options;
  if (palette) library.palettes.set('game', { name: "The game's", palette });
  library.palettes.set('builtin', { name: 'Built-in', palette: builtinPalette() });

  const makerFor = backgroundMakers(library);
  const portOf = ({ port }: Query): Port => PORTS.find((known) => known === port) ?? library.options.port;

  const tilesOfGames = new Map<string, Map<number, Tile>>();
  function tileOfGame(folder: string | undefined, number: number): Tile | undefined {
    if (folder === undefined) return undefined;
    const tiles = tilesOfGames.get(folder) ?? loadGameTiles(folder, diskLookup());
    tilesOfGames.set(folder, tiles);
    return tiles.get(number);
  }

  /** All that the functions of `mod/preview` take. A project brings its own palette and game folder. */
  async function resolve({ id = '', ...query }: Query): Promise<[ModelSource, DiskLookup, PreviewOptions]> {
    const source = library.sourceOf(id);
    const lookup = library.lookupFor(id);
    const game = source.project ? (await projectPalette(source.project, lookup)).palette : palette;
    const other = library.palettes.get(query.palette ?? '')?.palette;
    const gameTile = (number: number): Tile | undefined => tileOfGame(source.project?.gameDir ?? gameDir, number);
    const { animation } = query;
    return [source, lookup, { port: portOf(query), game, other, fullbrights, animation, gameTile, make: makerFor(id) }];
  }

  async function model(query: Query): Promise<Preview> {
    const [source, lookup, options] = await resolve(query);
    const preview = await previewModel(source, lookup, options);
    const known = [...library.palettes.values()].find((each) => samePalette(each.palette, preview.palette));
    const paletteName = known?.name ?? (source.project && options.game ? "The project's" : 'Its own');
    return { ...preview, paletteName, readOnly: whyReadOnly(library, source, preview.isMesh) };
  }

  async function mesh(query: Query): Promise<SourceMesh> {
    const [source, lookup, options] = await resolve(query);
    const { files, options: madeWith = {} } = await filesToShow(source, lookup, options);
    return sourceMesh(source.path, lookup, madeWith, readModel(files[0].bytes).model.size[2]);
  }

  async function copy({ pivot, ...query }: PivotRequest): Promise<SentFile> {
    const [source, lookup, options] = await resolve(query);
    const { files } = await filesToShow(source, lookup, options);
    return asDownload(withFirstPivot(files, pivot), source.path);
  }

  const thumbnail = async (query: Query): Promise<unknown> => previewThumbnail(...(await resolve(query)));
  const findings = (query: Query): Promise<unknown> => packFindings(library, targetOfPort(portOf(query)));
  return {
    get: { catalogue: () => library.catalogue(), model, thumbnail, source: mesh, findings },
    post: { copy, pivot: (request: PivotRequest) => savePivot(library, request) },
  };
}

/** Changes a model's pivot and gives its new checksum, or else gives null if its files are not those that were edited. */
function savePivot(library: Library, { id, animation, pivot, checksum }: PivotRequest): number | null {
  const source = library.sourceOf(id);
  const refusal = whyReadOnly(library, source, false);
  if (refusal) throw new VoxtoolError('conflict', 'it cannot be changed here', { file: source.path, hint: refusal });
  const before = storedFrames(source, diskLookup(), animation);
  if (checksum !== undefined && checksum !== checksumOf(before)) return null;
  const after = withFirstPivot(before, pivot);
  writeFiles(after);
  library.refresh();
  return checksumOf(after);
}

function whyReadOnly(library: Library, { path, project }: ModelSource, isMesh: boolean): string | undefined {
  if (project) return `To keep it, set pivot = [X,Y,Z] for this model in ${baseName(project.path)}.`;
  if (isMesh) return 'A mesh has no pivot. To keep it, give --pivot X,Y,Z to "voxtool convert".';
  if (library.drops.holds(path)) return 'A browser cannot write to a file that was dropped on it.';
  if (diskLookup().archiveAround(path)) return 'The file lies in an archive. "voxtool pack --update" puts a copy back.';
  try {
    outputGuard(library.options)(path);
    return undefined;
  } catch {
    return 'The file lies in the game folder, which voxtool only reads.';
  }
}
