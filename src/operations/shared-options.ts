// The options that several operations have.

import { oneOf } from '../core/values.js';
import { DEFAULT_TARGET, TARGETS } from '../ports/index.js';

/** For an operation whose result depends on the port. */
export const TARGET_OPTION = {
  target: {
    describe: 'The port, which sets the size limits and the default pivot',
    type: oneOf(TARGETS),
    default: DEFAULT_TARGET,
  },
} as const;

/** The formats in which a model can be written as a mesh. */
export const EXPORT_FORMATS = ['glb', 'obj', 'ply'] as const;

/** One of {@link EXPORT_FORMATS}. */
export type MeshFormat = (typeof EXPORT_FORMATS)[number];
