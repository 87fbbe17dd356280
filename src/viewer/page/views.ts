import type { ViewKind } from './host.js';
import { openModelView } from './model/view.js';

/** The page's tabs. */
export const VIEWS: readonly ViewKind[] = [
  { name: 'model', label: 'Model', open: openModelView },
  { name: 'edit', label: 'Edit', open: async (host) => (await import('./edit/view.js')).openEditView(host) },
  { name: 'level', label: 'Level', open: async (host) => (await import('./level/view.js')).openLevelView(host) },
  { name: 'world', label: 'World', open: async (host) => (await import('./world/view.js')).openWorldView(host) },
];
