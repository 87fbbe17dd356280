import { vi } from 'vitest';
import { dropRoutes } from '../../src/viewer/server/drop-routes.js';
import { modelRoutes } from '../../src/viewer/server/model-routes.js';
import { OpenModels } from '../../src/viewer/server/open-models.js';

// The server's threads run from the bundle, so here their jobs are done in place.
vi.mock('tinypool', async () => {
  const jobs = await import('../../src/viewer/server/worker.js');
  class Pool {
    on = () => this;
    run = (input, { name }) => jobs[name](input);
  }
  return { default: Pool };
});

/** The viewer's routes for some files of a workspace, as functions with no server around them. */
export function routesOf(folder, ...operands) {
  const openModels = new OpenModels({
    operands: operands.map((operand) => folder.path(operand)),
    convert: { size: 4 },
  });
  const { get, post } = modelRoutes(openModels);
  const orders = { ...post, ...dropRoutes(openModels).post };
  openModels.catalogue();
  return { openModels, get: (route, query = {}) => get[route](query), post: (route, body) => orders[route](body) };
}
