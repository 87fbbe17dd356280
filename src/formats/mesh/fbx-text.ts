import { damaged, type VoxtoolError } from '../../core/errors.js';
import { checkVersion, childOf, type FbxArray, type FbxRecord, type FbxValue, textIn } from './fbx-records.js';

/** After blanks, commas and comments: a record's name, a string, an array's count, a brace, a word, or the end. */
const TOKEN = /[\s,]*(?:;.*|([\w-]+)[ \t]*:|"([^"]*)"|\*(\d+)\s*\{|([{}])|([^\s,;{}"]+)|$)/y;

/** What the writers put in a string for the letters that would end it or its line. */
const ESCAPES: Record<string, string> = { '&quot;': '"', '&cr;': '\r', '&lf;': '\n' };

/** Text FBX: `Name: value, "value" { records }`, where an array is `*count { a: 1,2,3 }` and `;` starts a comment. */
export function parseTextFbx(text: string): FbxRecord {
  const root = newRecord('');
  const open = [root];
  let record = root;
  let at = 0;
  while (at < text.length) {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(text);
    if (!token) throw damagedAt(text, text.indexOf('"', at), 'a quote is not closed (truncated?)');
    at = TOKEN.lastIndex;
    const [, name, string, count, brace, word] = token;
    if (name !== undefined) {
      record = newRecord(name);
      open[open.length - 1].children().push(record);
    } else if (count !== undefined) {
      const end = text.indexOf('}', at);
      if (end < 0) throw damagedAt(text, at, 'a list of numbers has no end (truncated?)');
      record.values.push(arrayAt(text, at, end, Number(count)));
      at = end + 1;
    } else if (string !== undefined) record.values.push(string.replace(/&(quot|cr|lf);/g, (code) => ESCAPES[code]));
    else if (word !== undefined) record.values.push(valueOfWord(word));
    else if (brace === '{') open.push(record);
    else if (brace === '}' && open.pop() === root) throw damagedAt(text, at, 'a "}" closes nothing');
  }
  if (open.length > 1) throw damagedAt(text, at, `it ends inside "${open[1].name}" (truncated?)`);
  checkVersion(Number(textIn(childOf(root, 'FBXHeaderExtension'), 'FBXVersion')) || 7000);
  return root;
}

function newRecord(name: string): FbxRecord {
  const children: FbxRecord[] = [];
  return { name, values: [], children: () => children };
}

function valueOfWord(word: string): FbxValue {
  const number = Number(word);
  return Number.isNaN(number) || (/^-?\d+$/.test(word) && !Number.isSafeInteger(number)) ? word : number;
}

/** What is no number, such as `1.#IND`, becomes NaN. */
function arrayAt(text: string, start: number, end: number, count: number): FbxArray {
  return () => {
    const list = text.slice(start, end).replace(/;.*|a\s*:/g, '');
    const numbers = new Float64Array(Math.min(count, list.length));
    const word = /[^\s,]+/g;
    let found = 0;
    for (let match = word.exec(list); match; match = word.exec(list)) numbers[found++] = Number(match[0]);
    if (found !== count) throw damagedAt(text, start, `a list has ${found} numbers, where it states ${count}`);
    return numbers;
  };
}

function damagedAt(text: string, at: number, cause: string): VoxtoolError {
  return damaged('FBX', cause, { line: text.slice(0, at).split('\n').length });
}
