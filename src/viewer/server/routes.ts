import { dropRoutes } from './drop-routes.js';
import { levelRoutes } from './level-routes.js';
import { maphackRoutes } from './maphack-routes.js';
import { modelRoutes } from './model-routes.js';
import type { OpenModels } from './open-models.js';
import type { Routes } from './server.js';

/** Makes all the routes. What one of them throws ends the command before anything is served. */
export const ROUTE_MAKERS: readonly ((openModels: OpenModels) => Routes | Promise<Routes>)[] = [
  modelRoutes,
  dropRoutes,
  levelRoutes,
  maphackRoutes,
];
