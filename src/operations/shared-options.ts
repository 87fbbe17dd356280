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
