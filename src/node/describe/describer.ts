import type { Format } from '../../core/format.js';
import type { FileLookup } from '../../core/lookup.js';

/** What `info` says of a file. */
export interface Description {
  /** The keys for `--json`, beside `file`. */
  data: { format: string } & Record<string, unknown>;
  /** What follows the file's name. */
  summary: string;
  /** Rows below that, whose cells are lined up. */
  rows?: (string | number)[][];
  notes?: string[];
}

/** A file to describe. */
export interface InfoFile {
  path: string;
  bytes: Uint8Array;
  lookup: FileLookup;
}

/** A format, and how to describe a file of it. */
export interface Describer extends Format {
  describe(file: InfoFile): Description | Promise<Description>;
}

/** A describer for each of `formats`. */
export function describersOf<F extends Format>(
  formats: readonly F[],
  describe: (file: InfoFile, format: F) => Description | Promise<Description>,
): Describer[] {
  return formats.map((format) => ({ ...format, describe: (file) => describe(file, format) }));
}

/** A description as text. Numbers are lined up on the right, and words on the left. */
export function descriptionText({ summary, rows = [] }: Description): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, String(cell).length);
  }
  const pad = (cell: string | number, column: number): string =>
    typeof cell === 'number' ? String(cell).padStart(widths[column]) : cell.padEnd(widths[column]);
  return [summary, ...rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd())].join('\n');
}
