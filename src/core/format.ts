import { VoxtoolError } from './errors.js';
import type { FileLookup, FileParts } from './lookup.js';
import { extensionOf } from './paths.js';

/** What every file format declares. Each kind of file adds its own `read`, and perhaps `write`. */
export interface Format {
  name: string;
  /** In lower case, without the dot. */
  extensions: readonly string[];
  /** Whether the content looks like this format. `length` is the file's, if that is its opening. It never throws. */
  sniff(bytes: Uint8Array, length?: number): boolean;
  /** Throws the reader's error for a limit, if headers and the length are enough to tell. */
  precheck?(opening: Uint8Array, file: FileParts): void;
}

const OPENING_BYTES = 2 ** 16;

/** Below this, a file may be of a kind that only all of it can tell, such as a VXL that has no header. */
const LEAST_CUT_BYTES = 100_000_000;

/**
 * The content of a file in one of `formats`. A large one that is past a limit is refused before it is loaded. Of a large
 * one in none of them, only the opening is given, which is enough to refuse it in the caller's own words.
 */
export function readWithinLimits(formats: readonly Format[], path: string, lookup: FileLookup): Uint8Array {
  return lookup.read(path, (file) => {
    const opening = file.read(0, OPENING_BYTES);
    const format = findFormat(formats, opening, path, file.length);
    try {
      format?.precheck?.(opening, file);
    } catch (error) {
      // Any other fault is for the reader to explain, which sees the whole file.
      if (error instanceof VoxtoolError && error.code === 'limit') throw error;
    }
    return format || file.length < LEAST_CUT_BYTES ? undefined : opening;
  });
}

/**
 * The format of a file, among `formats` that run from the surest sign to the weakest. The content decides, and the
 * extension settles a tie. A file that looks like none goes by its extension, to the format with the weakest sign.
 */
export function findFormat<F extends Format>(
  formats: readonly F[],
  bytes: Uint8Array,
  path: string,
  length = bytes.length,
): F | undefined {
  const extension = extensionOf(path);
  const named = formats.filter(({ extensions }) => extensions.includes(extension));
  return [...named, ...formats].find(({ sniff }) => sniff(bytes, length)) ?? named.at(-1);
}

/** The extensions of `formats`, each once. */
export function extensionsOf(formats: readonly Pick<Format, 'extensions'>[]): string[] {
  return [...new Set(formats.flatMap(({ extensions }) => extensions))];
}
