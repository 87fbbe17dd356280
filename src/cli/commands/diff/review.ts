import { randomUUID } from 'node:crypto';
import type { PackDiff } from '../../../mod/packs/diff.js';
import type { DiffOptions } from '../../../operations/diff/models.js';
import { diffRoutes } from '../../../viewer/server/diff-routes.js';
import type { Call } from '../../arguments/command.js';
import { asFlag } from '../../arguments/spelling.js';
import { type ServerChoices, servePage } from '../view/serve.js';

/** Serves the page that shows a comparison. Ctrl-C then ends the command with the comparison's status. */
export function review(call: Call<DiffOptions & ServerChoices>, found: PackDiff): Promise<void> {
  const routes = [diffRoutes(found, call.operands, call.options)];
  return servePage(call, { routes, spelling: asFlag, token: randomUUID(), subscribe: () => () => {} }, 'diff.html');
}
