// Comlink, for the page and its workers alike, set up so that an error keeps its code, hint and place.

import { type TransferHandler, transferHandlers } from 'comlink';
import { type ErrorData, errorData, errorOf } from '../../core/errors.js';

export { expose, type Remote, transfer, wrap } from 'comlink';

transferHandlers.set('throw', {
  ...(transferHandlers.get('throw') as TransferHandler<unknown, unknown>),
  serialize: ({ value }: { value: unknown }) => [errorData(value), []],
  deserialize(problem: ErrorData) {
    throw errorOf(problem);
  },
});
