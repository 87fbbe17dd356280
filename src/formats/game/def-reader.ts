import { type Finding, fault } from '../../core/finding.js';
import { groupDigits } from '../../core/text.js';
import { PORT_FACTS } from '../../ports/index.js';
import type { DefDialect } from '../../ports/types.js';
import type { FileName, TileRange } from './def-types.js';
import { DECIMAL, quote, ScriptReader, type Token } from './script.js';

/** What a DEF shares with the files that it includes. */
export interface DefScope {
  dialect: DefDialect;
  tileLimit: number;
  /** What `define` has named, in lower case. */
  symbols: Map<string, number>;
  findings: Finding[];
  /** Whether a word starts a statement that concerns voxels or tiles. */
  isStatement(word: string): boolean;
}

/** What to do at each keyword of a block. */
export type BlockKeys = Record<string, (key: Token) => unknown>;

/** Hexadecimal has no sign in a DEF. */
const INTEGER = /^[+-]?\d+$|^0x[\da-f]+$/i;

/** Reads the values and blocks of a DEF. A value that is wrong is reported, and comes back as `undefined`. */
export class DefReader extends ScriptReader {
  readonly scope: DefScope;

  constructor(bytes: Uint8Array, file: string, scope: DefScope) {
    super(bytes, file, { findings: scope.findings, semicolons: scope.dialect === 'raze' ? 'always' : 'never' });
    this.scope = scope;
  }

  fileName(key: Token): FileName | undefined {
    const token = this.value(key, 'a file name');
    const { dialect } = this.scope;
    if (token && dialect !== 'raze' && /\/[/*]/.test(token.text)) {
      this.reject(
        token,
        `${PORT_FACTS[dialect].title} sees the start of a comment in ${quote(token)}`,
        'Use single slashes.',
      );
    }
    return token && { file: token.file, line: token.line, name: token.text };
  }

  /** A whole number, or a name that `define` gave to one. A leading zero does not make it octal. */
  integer(key: Token): number | undefined {
    const token = this.value(key, 'a number');
    if (!token) return undefined;
    const value = INTEGER.test(token.text) ? Number(token.text) : this.scope.symbols.get(token.text.toLowerCase());
    if (this.scope.dialect === 'buildgdx' && key.word !== 'crc32' && /^0x/i.test(token.text)) {
      this.reject(token, `BuildGDX cannot read ${quote(token)}`, 'Write the number in decimal.');
    }
    if (value !== undefined) return value;
    const hint = /^[a-z_]/i.test(token.text)
      ? 'Write a number, or "define" the name before it is used.'
      : 'Write a whole number with nothing attached.';
    this.reject(token, `${key.word} needs a whole number, not ${quote(token)}`, hint);
    return undefined;
  }

  decimal(key: Token): number | undefined {
    const token = this.value(key, 'a number');
    if (!token) return undefined;
    if (DECIMAL.test(token.text)) return Number(token.text);
    const named = this.scope.dialect === 'raze' ? this.scope.symbols.get(token.word) : undefined;
    if (named === undefined) {
      this.reject(token, `${key.word} needs a number, not ${quote(token)}`, 'Write it with a point, as in 0.5.');
    }
    return named;
  }

  /** The tiles between two numbers, if the port has them all. The ports turn a backward range round. */
  range(key: Token, from: number | undefined, to: number | undefined): TileRange | undefined {
    if (from === undefined || to === undefined) return undefined;
    const [first, last] = from <= to ? [from, to] : [to, from];
    const limit = this.scope.tileLimit;
    if (first < 0 || last >= limit) {
      const hint = `Use a tile from 0 to ${groupDigits(limit - 1)}.`;
      this.report(key, fault('error', 'tile-range', `there is no tile ${first < 0 ? first : last}`, hint));
      return undefined;
    }
    if (from > to) {
      const message = `the tiles run backwards, from ${from} to ${to}`;
      this.report(key, fault('warning', 'tile-range', message, 'Put the lower number first.'));
    }
    return { file: key.file, line: key.line, first, last };
  }

  /** One tile. */
  tile(key: Token): TileRange | undefined {
    const tile = this.integer(key);
    return this.range(key, tile, tile);
  }

  /** Reads the block that belongs to `owner`. */
  block(owner: Token, keys: BlockKeys): void {
    const open = this.accept('{');
    if (!open) {
      const hint = 'Put the options between braces, and quotes round a name that has blanks.';
      this.reject(owner, `${owner.word} needs a "{" where ${quote(this.peek())} is`, hint);
      this.skipArguments();
      return;
    }
    this.needBlankBefore(open);
    for (let token = this.peek(); token?.word !== '}'; token = this.peek()) {
      const isKey = token !== undefined && Object.hasOwn(keys, token.word);
      if (!token || (!isKey && this.scope.isStatement(token.word))) {
        this.rejectUnclosed(open);
        return;
      }
      this.next();
      if (isKey) keys[token.word](token);
      else this.skipOption(token, owner, Object.keys(keys));
    }
    this.close();
  }

  /** Reads past the rest of a statement that is of no concern: its line, any further values, and its block. */
  skipArguments(): void {
    for (let token = this.peek(); token; token = this.peek()) {
      const isWord = /^[a-z#]\w*$/.test(token.word) && !this.scope.symbols.has(token.word);
      if (isWord && (token.startsLine || this.scope.isStatement(token.word))) return;
      this.next();
      if (token.word === '{') {
        this.skipBlock(token);
        return;
      }
    }
  }

  private value(key: Token, what: string): Token | undefined {
    if (this.accept('=')) this.reject(key, `a DEF has no "=" after ${key.word}`, 'Take the "=" out.');
    const token = this.peek();
    const isMissing = !token || /^[{}]$/.test(token.word) || (token.startsLine && this.scope.isStatement(token.word));
    if (isMissing) {
      this.reject(key, `${key.word} needs ${what}`, `Write ${what} after it.`);
      return undefined;
    }
    if (this.peek(-1)?.word !== '=') this.needBlankBefore(token);
    return this.next();
  }

  private close(): void {
    const [before, brace, after] = [this.peek(-1), this.next(), this.peek()];
    if (brace && !/^[{}]$/.test(before?.word ?? '')) this.needBlankBefore(brace, before);
    if (after && after.word !== '}' && this.scope.isStatement(after.word)) this.needBlankBefore(after);
  }

  /** All but Raze split words at blanks alone. Only what follows an opening brace is safe without one. */
  private needBlankBefore(token: Token, before = token.word === '{' ? this.peek(-2) : this.peek(-1)): void {
    if (this.scope.dialect === 'raze' || !token.touches) return;
    const { title } = PORT_FACTS[this.scope.dialect];
    this.reject(token, `${title} reads ${quote(before)} and ${quote(token)} as one word`, 'Put a space between them.');
  }

  private skipOption(token: Token, owner: Token, known: string[]): void {
    const hint = this.hintFor(token, known);
    this.report(token, fault('warning', 'unknown-option', `${owner.word} has no option ${quote(token)}`, hint));
    if (token.word === '{') this.skipBlock(token);
    for (let next = this.peek(); next && !/^[a-z}]/.test(next.word); next = this.peek()) {
      this.next();
      if (next.word === '{') this.skipBlock(next);
    }
  }
}
