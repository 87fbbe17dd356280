import { extensionOf } from './paths.js';

/** What every file format declares. Each kind of file adds its own `read`, and perhaps `write`. */
export interface Format {
  name: string;
  /** In lower case, without the dot. */
  extensions: readonly string[];
  /** Whether the content looks like this format. It never throws. */
  sniff(bytes: Uint8Array): boolean;
}

/**
 * The format of a file, among `formats` that run from the surest sign to the weakest. The content decides, and the
 * extension settles a tie. A file that looks like none goes by its extension, to the format with the weakest sign.
 */
export function findFormat<F extends Format>(formats: readonly F[], bytes: Uint8Array, path: string): F | undefined {
  const extension = extensionOf(path);
  const named = formats.filter(({ extensions }) => extensions.includes(extension));
  return [...named, ...formats].find(({ sniff }) => sniff(bytes)) ?? named.at(-1);
}

/** The extensions of `formats`, each once. */
export function extensionsOf(formats: readonly Pick<Format, 'extensions'>[]): string[] {
  return [...new Set(formats.flatMap(({ extensions }) => extensions))];
}
