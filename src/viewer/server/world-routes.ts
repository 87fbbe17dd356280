// What the World tab asks of the server. The voxels stay here, and the page gets only the meshes of chunks.

import { withOpaqueIndices } from '../../assets/model-files.js';
import { WORLD_FORMATS, type WorldFile, worldOpener } from '../../assets/world-files.js';
import { inFile, unlessBadInput, usageError, VoxtoolError } from '../../core/errors.js';
import { readWithinLimits } from '../../core/format.js';
import type { FileLookup } from '../../core/lookup.js';
import { extensionOf } from '../../core/paths.js';
import { PORT_FACTS } from '../../ports/index.js';
import { chunkOfKey } from '../../voxel/world/chunks.js';
import { type ChunkMesh, meshChunk } from '../../voxel/world/mesh.js';
import { worldOfModels } from '../../voxel/world/models.js';
import { overviewOf } from '../../voxel/world/overview.js';
import type { ModelQuery, Thumbnail } from '../shared/protocol.js';
import { CHUNKS_AT_ONCE, type ChunkQuery, type WorldSummary } from '../shared/world.js';
import type { OpenModels } from './open-models.js';
import { coloured, filesToShow, type PreviewOptions, thumbnailOf } from './preview/model.js';
import type { ModelSource } from './preview/sources.js';
import { Recent } from './recent.js';
import type { Routes } from './server.js';

type Query = Partial<ModelQuery>;
type Resolve = (query: Query) => Promise<[ModelSource, FileLookup, PreviewOptions]>;
type Opened = WorldFile & Pick<WorldSummary, 'voxelWidth'>;

/** The one on show, and one that a second page or the list is asking for. */
const WORLDS_KEPT = 2;

/** The routes, and the list's picture of a file that is a world. `resolve` tells how the model view shows a model. */
export function worldRoutes(
  openModels: OpenModels,
  resolve: Resolve,
): Routes & { thumbnail(query: Query): Promise<Thumbnail | undefined> } {
  const worlds = new Recent<Promise<Opened>>(WORLDS_KEPT);
  const opened = ({ id = '', port }: Query): Promise<Opened> =>
    worlds.of([id, openModels.revisionOf(id), port].join(), async () => openWorld(...(await resolve({ id, port }))));

  /** A file that cannot be read is the model view's to report. */
  async function isWorld(query: Query): Promise<boolean> {
    const [source, lookup] = await resolve(query);
    return unlessBadInput(() => openerOf(source, lookup)) !== undefined;
  }

  async function summary(query: Query): Promise<WorldSummary> {
    const { world, ...about } = await opened(query);
    return { ...about, size: world.size, camera: world.camera, isGround: world.isGround };
  }

  async function chunks({ chunks: keys = '', ...query }: Partial<ChunkQuery>): Promise<ChunkMesh[]> {
    const { world } = await opened(query);
    if (keys.split(' ').length > CHUNKS_AT_ONCE) throw usageError(`ask for at most ${CHUNKS_AT_ONCE} chunks at once`);
    return keys.split(' ').map((key) => {
      const chunk = chunkOfKey(key, world.size);
      if (chunk) return meshChunk(world, chunk);
      throw new VoxtoolError('missing', `the world has no chunk "${key}"`, { hint: 'Load the page again.' });
    });
  }

  async function thumbnail(query: Query): Promise<Thumbnail | undefined> {
    if (!(await isWorld(query))) return undefined;
    const { world } = await opened(query);
    return { ...thumbnailOf(withOpaqueIndices(overviewOf(world))), size: world.size };
  }

  return { get: { isWorld, world: summary, chunks }, thumbnail };
}

/** What a project makes of such a file is a model like any other. */
function openerOf({ path, project }: ModelSource, lookup: FileLookup): (() => WorldFile) | undefined {
  if (project || !['vox', 'vxl'].includes(extensionOf(path))) return undefined;
  return inFile(path, () => worldOpener(readWithinLimits(WORLD_FORMATS, path, lookup), path));
}

/** Any other model is a world too: its first frame, or all of its parts. A mesh that is too large is cut into some. */
async function openWorld(source: ModelSource, lookup: FileLookup, options: PreviewOptions): Promise<Opened> {
  const open = openerOf(source, lookup);
  if (open) return { ...inFile(source.path, open), voxelWidth: 1 };
  const { files, format } = await filesToShow(
    { ...source, options: { ...source.options, split: true } },
    lookup,
    options,
  );
  const parts = files[0].corner ? files : files.slice(0, 1);
  const world = worldOfModels(
    parts.map((file, rank) => ({
      model: coloured(file, options).top,
      places: [{ corner: file.corner ?? [0, 0, 0], rank }],
    })),
  );
  const notes = parts.length > 1 ? [`its ${parts.length} parts are shown together`] : [];
  return { world, format, notes, voxelWidth: PORT_FACTS[options.port].voxelWidth };
}
