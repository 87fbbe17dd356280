import { vi } from 'vitest';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import * as pool from '../../src/node/workers/pool.js';
import { dropRoutes } from '../../src/viewer/server/drop-routes.js';
import { modelRoutes } from '../../src/viewer/server/model-routes.js';
import { OpenModels } from '../../src/viewer/server/open-models.js';

/** The viewer's routes for some files of a workspace, as functions with no server around them. */
export function routesOf(folder, ...operands) {
  // The server's threads run from the bundle, so here their jobs are done in place.
  vi.spyOn(pool, 'run').mockImplementation(async (task, item, options) =>
    (await task.load())(item, options, diskLookup()),
  );
  const openModels = new OpenModels({
    operands: operands.map((operand) => folder.path(operand)),
    convert: { size: 4 },
  });
  const { get, post } = modelRoutes(openModels);
  const orders = { ...post, ...dropRoutes(openModels).post };
  openModels.catalogue();
  return { openModels, get: (route, query = {}) => get[route](query), post: (route, body) => orders[route](body) };
}
