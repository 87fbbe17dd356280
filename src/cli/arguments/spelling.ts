// How the commands spell the options that messages name.

import { dashed } from '../../core/options.js';

/** `--size 255`. */
export function asFlag(key: string, value?: string): string {
  const flag = key === 'output' ? '-o' : `--${dashed(key)}`;
  return value === undefined ? flag : `${flag} ${value}`;
}

/** For a command that converts, but has no flag for this option. */
export function asConvertFlag(key: string, value?: string): string {
  return `"voxtool convert ${asFlag(key, value)}"`;
}
