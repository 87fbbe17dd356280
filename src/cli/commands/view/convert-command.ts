import { MODEL_OPTIONS } from '../../../operations/convert/options.js';
import { isPictureName } from '../../../operations/sculpt/subjects.js';
import { asFlag } from '../../arguments/spelling.js';
import { type CommandLine, commandLines } from '../../terminal/shell.js';

/** The `voxtool convert` or `sculpt` of one file with `options`, for the user to paste. */
export function convertCommand(path: string, options: object, platform?: string): CommandLine[] {
  const flags = Object.entries(options).flatMap(([key, value]) => {
    if (value === undefined || value === false) return [];
    if (Reflect.get(MODEL_OPTIONS, key)?.many) return [value].flat().flatMap((one) => [asFlag(key), one]);
    return value === true ? [asFlag(key)] : [asFlag(key), String(value)];
  });
  return commandLines(['voxtool', isPictureName(path) ? 'sculpt' : 'convert', path, ...flags], platform);
}
