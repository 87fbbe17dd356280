import { fileURLToPath } from 'node:url';
import { absolutePath } from '../../node/disk/user-paths.js';

/** The path of a file that comes with voxtool, such as `samples`. This code runs from a bundle in `dist/cli`. */
export function packageFile(name: string): string {
  return absolutePath(fileURLToPath(new URL(`../../${name}`, import.meta.url)));
}
