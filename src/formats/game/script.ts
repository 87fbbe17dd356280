// What DEF, VOXELDEF and MODELDEF share: words, quoted names, braces and C's comments.

import { type Fault, type Finding, fault, foundAt, type Line } from '../../core/finding.js';
import { suggest } from '../../core/suggest.js';
import { decodeText } from '../../core/text.js';

/** A word, a quoted string, a brace or an equals sign. */
export interface Token extends Line {
  /** Without its quotes. */
  text: string;
  /** The text in lower case, or '' if it was quoted, so that a name is never taken for a keyword or a brace. */
  word: string;
  /** Whether it follows the token before with no blank between. */
  touches: boolean;
  startsLine: boolean;
  /** Where it starts and ends in the reader's text. */
  span: readonly [number, number];
}

/** A comment between its two marks, at the line where it starts. */
export interface Comment extends Line {
  text: string;
}

/** Where a semicolon starts a comment: EDuke32 has none, Raze has them anywhere, and GZDoom not between braces. */
type Semicolons = 'never' | 'always' | 'outside-blocks';

/** Text that was copied from a web page often has these. Voxtool reads on as if they were blanks. */
export const NO_BREAK_SPACE = fault(
  'error',
  'syntax',
  'the line has a no-break space, which the port takes for a letter',
  'Type its spaces again.',
);

/** A number with or without a point or an exponent. */
export const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A whole number, which may be hexadecimal. */
export const INTEGER = /^[+-]?(\d+|0x[\da-f]+)$/i;

const MAX_GUESSES = 200;
const BLANK = '\\0- \\xa0';
const COMMENT = String.raw`//[^\n]*|/\*[^]*?(?:\*/|$)`;
const QUOTED = String.raw`"(?<quoted>[^\n]*?)(?:(?<!\\)(?<closed>")|(?=\n)|$)`;

/** The ports that know semicolons also skip the lines by which an editor folds a region. */
function tokenPattern(semicolons: boolean): RegExp {
  const [comment, stop] = semicolons
    ? [`${COMMENT}|(?:;|#(?:end)?region)[^\\n]*`, `${BLANK}{}=";`]
    : [COMMENT, `${BLANK}{}="`];
  return new RegExp(`(?<comment>${comment})|(?<noBreak>\\xa0+)|${QUOTED}|[{}=]|[^${stop}]+?(?=[${stop}]|/[/*]|$)`, 'g');
}

/** Reads a script's tokens in order, and collects its faults in place of throwing. */
export class ScriptReader {
  readonly text: string;
  readonly blockComments: Comment[] = [];
  private readonly tokens: Token[] = [];
  private position = 0;
  private readonly findings: Finding[];

  constructor(bytes: Uint8Array, file: string, options: { findings: Finding[]; semicolons: Semicolons }) {
    this.findings = options.findings;
    const text = decodeText(bytes);
    this.text = text;
    let [line, end, lineEnd] = [1, -1, text.indexOf('\n')];
    const [outside, inside] = [
      tokenPattern(options.semicolons !== 'never'),
      tokenPattern(options.semicolons === 'always'),
    ];
    let pattern = outside;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      for (; lineEnd >= 0 && lineEnd < match.index; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
      const { comment, noBreak, quoted, closed } = match.groups ?? {};
      if (noBreak) this.report({ file, line }, NO_BREAK_SPACE);
      if (comment?.startsWith('/*')) this.addBlockComment(comment, { file, line });
      if (noBreak || comment) continue;
      const word = quoted === undefined ? match[0].toLowerCase() : '';
      const startsLine = this.tokens.at(-1)?.line !== line;
      const touches = match.index === end;
      end = match.index + match[0].length;
      this.tokens.push({ file, line, text: quoted ?? match[0], word, touches, startsLine, span: [match.index, end] });
      if (word === '{' || word === '}') pattern = word === '{' ? inside : outside;
      pattern.lastIndex = end;
      if (quoted !== undefined && !closed) this.reject({ file, line }, 'a quote is never closed', 'Add the closing ".');
    }
  }

  /** The token that comes next, or `ahead` tokens after that. */
  peek(ahead = 0): Token | undefined {
    return this.tokens[this.position + ahead];
  }

  next(): Token | undefined {
    return this.position < this.tokens.length ? this.tokens[this.position++] : undefined;
  }

  /** Reads the next token if it is `word`. */
  accept(word: string): Token | undefined {
    return this.peek()?.word === word ? this.next() : undefined;
  }

  /** Reads past the block that `open` began, and the blocks within it. */
  skipBlock(open: Token): void {
    for (let depth = 1; depth > 0; ) {
      const token = this.next();
      if (!token) {
        this.rejectUnclosed(open);
        return;
      }
      if (token.word === '{') depth++;
      if (token.word === '}') depth--;
    }
  }

  /** The keyword that `token` was meant to be. It is slow, so a file that is all faults gets no more guesses. */
  guess(token: Token, keywords: readonly string[]): string | undefined {
    return this.findings.length < MAX_GUESSES && token.text.length < 30 ? suggest(token.text, keywords) : undefined;
  }

  /** The hint for a `token` that is none of the `keywords`. */
  hintFor(token: Token, keywords: readonly string[], otherwise = `Use ${keywords.join(', ')}.`): string {
    const meant = this.guess(token, keywords);
    return meant ? `Did you mean "${meant}"?` : otherwise;
  }

  report(place: Line, found: Fault): void {
    this.findings.push(foundAt(place, found));
  }

  /** Reports syntax that the port does not take. */
  reject(place: Line, message: string, hint: string): void {
    this.report(place, fault('error', 'syntax', message, hint));
  }

  rejectUnclosed(open: Token): void {
    this.reject(open, 'this "{" is never closed', 'Add a "}" at the end of the block.');
  }

  private addBlockComment(comment: string, place: Line): void {
    if (comment.length > 3 && comment.endsWith('*/')) {
      this.blockComments.push({ ...place, text: comment.slice(2, -2) });
      return;
    }
    const message = 'this comment is never closed, so it hides the rest of the file';
    this.report(place, fault('warning', 'open-comment', message, 'End the comment with */.'));
  }
}

/** A token as a message shows it. A file that is not text has very long words. */
export function quote(token: { text: string } | undefined): string {
  if (!token) return 'the end of the file';
  const text = token.text.replace(/\p{Cc}/gu, '?');
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}
