import type { EditQuery, EditSource, NewQuery, SaveRequest } from '../../shared/edit.js';
import type { ModelQuery } from '../../shared/protocol.js';
import type { OpenModels } from '../open-models.js';
import type { PreviewOptions } from '../preview/model.js';
import type { Routes } from '../server.js';
import { editKeyOf } from './places.js';
import { EditSaver } from './saver.js';
import { editSource, newSource, type Shown } from './sources.js';

type Query = Partial<ModelQuery>;

/** How the model view shows a model, and what it goes by where there is none. */
interface Showing {
  resolve(query: Query): Promise<Shown>;

  gameTile: PreviewOptions['gameTile'];
}

/** What the Edit tab asks of the server. */
export function editRoutes(openModels: OpenModels, { resolve, gameTile }: Showing): Routes {
  const saver = new EditSaver(openModels);

  async function edit({ frame, ...query }: Partial<EditQuery>): Promise<EditSource> {
    return editSource(await resolve(query), Number(frame), openModels);
  }

  async function begin({ side = '', tile, ...query }: Partial<NewQuery>): Promise<EditSource> {
    const beside = query.id === undefined ? undefined : await resolve(query);
    const options = beside?.[2] ?? { port: openModels.portOf(query), game: openModels.options.palette, gameTile };
    return newSource({ side, tile }, options, beside, openModels);
  }

  /** By their keys, the ids of the listed models. */
  const editKeys = (query: Query): Map<string, string> =>
    new Map(openModels.listed(openModels.targetOf(query)).map((source) => [editKeyOf(source), source.id]));

  return { get: { edit, new: begin, editKeys }, post: { edit: (request: SaveRequest) => saver.save(request) } };
}
