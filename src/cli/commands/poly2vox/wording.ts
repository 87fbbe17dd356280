import { errorData, errorOf, VoxtoolError } from '../../../core/errors.js';
import { MISSING_SKIN_HINT } from '../../../formats/mesh/materials.js';
import { asConvertFlag } from '../../arguments/spelling.js';

/** An option as POLY2VOX's flag, where it has one. */
export function asPoly2VoxFlag(key: string, value?: string): string {
  if (key === 'size') return value ? `/v${value}, without /s` : '/v';
  return { skin: '/t', palette: '/p', output: 'OUTPUT' }[key] ?? asConvertFlag(key, value);
}

/** A missing skin has a way out here that `convert` lacks. Any other error comes back as it is. */
export function withArchiveHint(error: unknown): unknown {
  if (!(error instanceof VoxtoolError) || error.hint !== MISSING_SKIN_HINT) return error;
  return errorOf({ ...errorData(error), hint: 'Supply the image with /t, or the archive that holds it with /z.' });
}
