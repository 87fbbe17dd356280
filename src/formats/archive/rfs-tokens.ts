import { VoxtoolError } from '../../core/errors.js';

interface Token {
  kind: 'string' | 'number' | 'word' | 'sign' | 'end';
  text: string;
  line: number;
}

/** A string has no escapes, since its backslashes are DOS's. */
const TOKEN = /(\/\/.*)|("[^"\n]*")|(-?(?:0x[\da-f]+|\d+)\b)|(%?\w+)|\S/gi;

/** The tokens of an RFS script, to be taken in order. Words match in any letter case. */
export class Tokens {
  private readonly tokens: Token[] = [];
  private place = 0;

  constructor(script: string) {
    for (const [index, row] of script.split('\n').entries()) {
      for (const [text, comment, string, number, word] of row.matchAll(TOKEN)) {
        const kind = string ? 'string' : number ? 'number' : word ? 'word' : 'sign';
        if (!comment) this.tokens.push({ kind, text, line: index + 1 });
      }
    }
    this.tokens.push({ kind: 'end', text: '', line: this.tokens.at(-1)?.line ?? 1 });
  }

  get nextKind(): Token['kind'] {
    return this.tokens[this.place].kind;
  }

  get atEnd(): boolean {
    return this.nextKind === 'end';
  }

  /** The line of the next token, from 1. */
  get line(): number {
    return this.tokens[this.place].line;
  }

  /** Takes the next token if it is `text`, which is in lower case. */
  accept(text: string): boolean {
    const matches = this.tokens[this.place].text.toLowerCase() === text;
    if (matches) this.place++;
    return matches;
  }

  /** Takes `text`, which must come next. What is missing is missing from the line before the next token. */
  expect(text: string): this {
    if (!this.accept(text)) throw this.expected(`"${text}"`, this.tokens[this.place - 1].line);
    return this;
  }

  word(): string {
    return this.take('word', 'a name');
  }

  string(): string {
    return this.take('string', 'a name in double quotes').slice(1, -1);
  }

  /** A number of 32 bits, signed or not, in decimal or hexadecimal. */
  number(): number {
    const { text } = this.tokens[this.place];
    const value = text.startsWith('-') ? -Number(text.slice(1)) : Number(text);
    if (value < -(2 ** 31) || value >= 2 ** 32) throw this.expected('a number of 32 bits');
    this.take('number', 'a number');
    return value;
  }

  /** The error for a next token that is not `what`. */
  expected(what: string, line = this.line): VoxtoolError {
    const found = this.atEnd ? 'the end of the script' : `'${this.tokens[this.place].text.slice(0, 40)}'`;
    return new VoxtoolError('damaged', `expected ${what}, but found ${found}`, {
      line,
      hint: 'A statement looks like this: resource "KVX\\CHAIR.KVX" as 40, preload;',
    });
  }

  private take(kind: Token['kind'], what: string): string {
    if (this.nextKind !== kind) throw this.expected(what);
    return this.tokens[this.place++].text;
  }
}
