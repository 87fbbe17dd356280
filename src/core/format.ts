import { extensionOf } from './paths.js';

/** What every file format declares. Each kind of file adds its own `read`, and perhaps `write`. */
export interface Format {
  name: string;
  /** In lower case, without the dot. */
  extensions: readonly string[];
  /** Whether the content is surely of this format. It never throws. */
  sniff(bytes: Uint8Array): boolean;
}

/** The format of a file: by its content first, and by its extension second. */
export function findFormat<F extends Format>(formats: readonly F[], bytes: Uint8Array, path: string): F | undefined {
  const extension = extensionOf(path);
  return formats.find(({ sniff }) => sniff(bytes)) ?? formats.find(({ extensions }) => extensions.includes(extension));
}

/** The extensions of `formats`, each once. */
export function extensionsOf(formats: readonly Pick<Format, 'extensions'>[]): string[] {
  return [...new Set(formats.flatMap(({ extensions }) => extensions))];
}
