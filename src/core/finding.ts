/** Where something is written. */
export interface Place {
  file: string;
  /** From 1. Only text files have lines. */
  line?: number;
}

/** A line of a text file. */
export type Line = Required<Place>;

/** An error breaks something in the game, a warning may, and an oddity is harmless and shown only when asked for. */
export type Severity = 'error' | 'warning' | 'oddity';

/** A fault in a mod, and how to mend it. */
export interface Finding extends Place {
  severity: Severity;
  /** The kind of fault, as docs/checking.md lists it. It is stable, so that scripts can rely on it. */
  code: string;
  /** What is wrong. It follows "file: ", so it starts in lower case and has no full stop. */
  message: string;
  /** How to mend it, as a full sentence. */
  hint: string;
}

/** A finding whose place is yet to be added. */
export type Fault = Omit<Finding, keyof Place>;

/** Makes a {@link Fault}. */
export function fault(severity: Severity, code: string, message: string, hint: string): Fault {
  return { severity, code, message, hint };
}

/** Says where a fault is. */
export function foundAt({ file, line }: Place, { severity, code, message, hint }: Fault): Finding {
  return { severity, code, file, ...(line !== undefined && { line }), message, hint };
}
