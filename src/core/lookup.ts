import type { Bitmap } from './bitmap.js';

/** Looks at parts of a large file before it is loaded. It throws to refuse it, or gives a part that will do for it. */
export type Precheck = (file: FileParts) => Uint8Array | undefined;

/** A file that is not loaded. A part is cut short at its end, or beyond the start of a deflated file. */
export interface FileParts {
  length: number;
  read(offset: number, length: number): Uint8Array;
}

/** A file whose pieces are read straight into the reader's own memory. */
export interface FileStream {
  length: number;
  /** Fills `target` with the bytes from `offset` on, which must all exist. */
  readInto(target: Uint8Array, offset: number): void;
}

/**
 * How a reader gets at neighbouring files: skins, shaders, includes. Paths have forward slashes, and an archive is a
 * folder like any other, as in `pak0.pk3/models/crate.md3`.
 */
export interface FileLookup {
  /** The true spelling of a file or folder named in any letter case and with either slash, if there is one. */
  find(path: string): string | undefined;
  /** Whether a path from `find` is a folder on disk or in an archive. An archive itself is a file that `list` opens. */
  isFolder(path: string): boolean;
  /** The sorted names of the files and folders directly in `folder`. There are none if it does not exist. */
  list(folder: string): string[];
  /** The content of a file that `find` or `list` gave. A lookup is free to leave the `precheck` out. */
  read(path: string, precheck?: Precheck): Uint8Array;
  /** The same file to be read in pieces, where that spares loading it. */
  stream?(path: string): FileStream | undefined;
  /** Decodes a PNG, which Node and the browser each do in their own way. */
  decodePng(bytes: Uint8Array): Promise<Bitmap>;
}
