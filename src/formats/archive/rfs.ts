// BARF's scripts, which list what goes into an RFF:
//
//   resource "KVX\CHAIR.KVX" as kChair = 40, preload, prelock;
//   data "DOOR.SFX" as 1: 80, 0x10000, "door";
//   emit kName = 5      #include "MORE.RFS"      %ifdef NAME, %else, %endif

import { ByteWriter } from '../../core/byte-writer.js';
import { VoxtoolError } from '../../core/errors.js';
import { decodeText } from '../../core/text.js';
import { RFF_FLAGS } from './rff.js';
import { Tokens } from './rfs-tokens.js';

/** A statement that has an effect. */
export interface RfsStatement {
  kind: 'resource' | 'data' | 'include';
  /** As written: a path from the script's folder, perhaps with wildcards, or the name that `data` gets. */
  name: string;
  line: number;
  id?: number;
  /** `preload` and `prelock`, as RFF's flags. */
  flags: number;
  /** The content of `data`. */
  bytes?: Uint8Array;
}

const FLAG_WORDS = ['preload', 'prelock'] as const;

/** The statements of a script that count when just `defined` pass `%ifdef`. Includes are not followed. */
export function readRfs(bytes: Uint8Array, defined: readonly string[] = []): RfsStatement[] {
  const tokens = new Tokens(decodeText(bytes));
  const statements: RfsStatement[] = [];
  const conditions: boolean[] = [];
  while (!tokens.atEnd) {
    if (tokens.accept('%ifdef')) {
      const name = tokens.word().toLowerCase();
      conditions.push(defined.some((each) => each.toLowerCase() === name));
    } else if (conditions.length > 0 && tokens.accept('%else')) conditions.push(!conditions.pop());
    else if (conditions.length > 0 && tokens.accept('%endif')) conditions.pop();
    else {
      const statement = readStatement(tokens);
      if (statement && !conditions.includes(false)) statements.push(statement);
    }
  }
  if (conditions.length > 0) throw tokens.expected('%endif');
  return statements;
}

/** A script of `resource` statements below a comment, with the line ends that BARF expects. */
export function writeRfs(
  comment: string,
  resources: readonly Pick<RfsStatement, 'name' | 'id' | 'flags'>[],
): Uint8Array {
  const lines = resources.map(({ name, id, flags }) => {
    const resource = `resource "${name.replaceAll('/', '\\')}"${id === undefined ? '' : ` as ${id}`}`;
    return `${[resource, ...FLAG_WORDS.filter((word) => flags & RFF_FLAGS[word])].join(', ')};`;
  });
  return new TextEncoder().encode([`// ${comment}`, ...lines, ''].join('\r\n'));
}

function readStatement(tokens: Tokens): RfsStatement | undefined {
  const { line } = tokens;
  if (tokens.accept(';')) return undefined;
  if (tokens.accept('emit')) {
    // It only names a number for the C header that BARF writes.
    tokens.word();
    tokens.expect('=').number();
    return undefined;
  }
  if (tokens.accept('#')) return { kind: 'include', name: tokens.expect('include').string(), line, flags: 0 };

  const kind = (['resource', 'data'] as const).find((word) => tokens.accept(word));
  if (!kind) throw tokens.expected('resource, data, emit, #include or %ifdef');
  const statement = { kind, line, name: tokens.string(), id: readId(tokens), flags: readFlags(tokens) };
  const bytes = kind === 'data' ? readData(tokens.expect(':')) : undefined;
  tokens.expect(';');
  return { ...statement, bytes };
}

function readId(tokens: Tokens): number | undefined {
  if (!tokens.accept('as')) return undefined;
  if (tokens.nextKind === 'word') {
    tokens.word();
    tokens.expect('=');
  }
  const { line } = tokens;
  const id = tokens.number();
  if (id >= 0) return id;
  throw new VoxtoolError('limit', `an id cannot be ${id}`, { line, hint: 'Ids start at 0.' });
}

function readFlags(tokens: Tokens): number {
  let flags = 0;
  while (tokens.accept(',')) {
    const flag = FLAG_WORDS.find((word) => tokens.accept(word));
    if (!flag) throw tokens.expected(FLAG_WORDS.join(' or '));
    flags |= RFF_FLAGS[flag];
  }
  return flags;
}

/** A number takes 32 bits, and a string ends in NUL. */
function readData(tokens: Tokens): Uint8Array {
  const writer = new ByteWriter(64);
  do {
    if (tokens.nextKind === 'string') writer.text(`${tokens.string()}\0`);
    else writer.u32(tokens.number());
  } while (tokens.accept(','));
  return writer.finish();
}
