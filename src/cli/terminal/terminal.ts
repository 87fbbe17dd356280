import { isAbsolute, resolve } from 'node:path';
import { type ErrorData, errorData } from '../../core/errors.js';
import { type Spelling, spell } from '../../core/option-names.js';
import { codeOf, explainRefusal } from '../../node/disk/system-errors.js';
import { shownPath } from '../../node/disk/user-paths.js';
import { asFlag } from '../arguments/spelling.js';
import type { ProgressBar } from './progress-bar.js';

const COLOURS = { red: 31, yellow: 33, dim: 2 } as const;

/** A task of this length ends before a bar could be read, so none is loaded for it. */
const PROGRESS_AFTER_MS = 250;

/** Everything that a command says. Results go to stdout, and the rest to stderr. */
export class Terminal {
  json = false;
  quiet = false;
  /** The exit status after an error that is not one of usage. */
  failureStatus = 1;
  /** How the command writes the options that messages name. */
  spelling: Spelling = asFlag;
  private readonly advised = new Set<string>();
  private readonly streams = new Map<'stdout' | 'stderr', NodeJS.WriteStream | undefined>();
  private readonly started = Date.now();
  private bar: ProgressBar | undefined;

  /** Prints a result: `data` with `--json`, and otherwise `text`. Leave out either to print nothing in its place. */
  result(data: object | undefined, text?: string): void {
    const spelt = (_: string, part: unknown): unknown => (typeof part === 'string' ? spell(part, this.spelling) : part);
    if (this.json && data) this.write('stdout', JSON.stringify(data, spelt));
    else if (!this.json && !this.quiet && text) this.write('stdout', this.worded(text));
  }

  /** Says how the work is going. */
  say(text: string): void {
    if (!this.quiet) this.write('stderr', this.worded(text));
  }

  /** Remarks on something that is no error, about `file` if one is given. */
  note(message: string, file?: string): void {
    this.remark('note:', message, file);
  }

  /** Like `note`, for something that the user should act on. */
  warn(message: string, file?: string, line?: number): void {
    this.remark('warning:', message, file, line);
  }

  /** Like `note`, but once a run, however many files ask for it. */
  advise(message: string): void {
    if (!this.advised.has(message)) this.note(message);
    this.advised.add(message);
  }

  /** Prints anything that was thrown, and makes the run fail. */
  error(error: unknown, file?: string): void {
    this.fail(errorData(error, file));
  }

  /** Prints the file, the cause and the way out, and makes the run fail. */
  fail(failure: ErrorData): void {
    process.exitCode = Math.max(Number(process.exitCode ?? 0), failure.code === 'usage' ? 2 : this.failureStatus);
    this.write('stderr', `${this.paint('red', 'error:')} ${placeOf(failure)}${this.worded(failure.message)}`);
    if (failure.hint) this.write('stderr', this.paint('dim', this.worded(failure.hint).replace(/^/gm, '  ')));
  }

  /** Makes the run fail without a word, for a command whose results say why. */
  markFailed(): void {
    process.exitCode ||= 1;
  }

  /** Shows how far the work is, on a terminal only. The bar goes when `done` reaches `total`. */
  async progress(done: number, total: number, label = ''): Promise<void> {
    if (done >= total) this.endProgress();
    else if (!this.quiet && Date.now() - this.started > PROGRESS_AFTER_MS && isTerminal()) {
      this.bar ??= new (await import('./progress-bar.js')).ProgressBar();
      this.bar.update(done, total, label);
    }
  }

  /** {@link progress} for work that counts things of one kind. */
  progressOf(label: string): (done: number, total: number) => Promise<void> {
    return (done, total) => this.progress(done, total, label);
  }

  /** Takes the progress bar away. */
  endProgress(): void {
    this.bar?.stop();
    this.bar = undefined;
  }

  private remark(label: string, message: string, file?: string, line?: number): void {
    if (this.quiet) return;
    this.write('stderr', `${this.paint('yellow', label)} ${placeOf({ file, line })}${this.worded(message)}`);
  }

  private worded(message: string): string {
    return printable(spell(message, this.spelling));
  }

  private paint(colour: keyof typeof COLOURS, text: string): string {
    return !process.env.NO_COLOR && isTerminal() ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
  }

  private write(name: 'stdout' | 'stderr', line: string): void {
    if (!this.streams.has(name)) {
      const stream = process[name].on('error', (error) => this.lose(name, error));
      this.streams.set(name, stream);
    }
    const print = (): void => void this.streams.get(name)?.write(`${line}\n`);
    if (this.bar) this.bar.above(print);
    else print();
  }

  /** The work goes on without the stream, since `| head` should not leave a batch half done. */
  private lose(name: 'stdout' | 'stderr', error: Error): void {
    if (!this.streams.get(name)) return;
    this.streams.set(name, undefined);
    if (name === 'stderr') return;
    if (codeOf(error) === 'EPIPE') this.note('the pipe was closed, so the remaining results are not shown');
    else this.error(explainRefusal(error, 'write', 'standard output'));
  }
}

function isTerminal(): boolean {
  return process.stderr.isTTY === true && process.env.TERM !== 'dumb';
}

function placeOf({ file, line }: Pick<ErrorData, 'file' | 'line'>): string {
  if (file === undefined) return '';
  const shown = isAbsolute(file) ? shownPath(file) : file;
  // A lone dot would not read as the name of the current folder.
  return `${printable(shown === '.' ? resolve() : shown)}${line === undefined ? '' : `:${line}`}: `;
}

/** Names from a damaged file may hold control characters, which would garble the terminal. */
function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, '?');
}
