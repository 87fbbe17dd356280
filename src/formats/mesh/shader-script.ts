import type { FileLookup } from '../../core/lookup.js';
import { extensionOf, folderOf, joinPath, normalizePath, withoutExtension } from '../../core/paths.js';
import { gameRoots } from './game-roots.js';
import { textOf } from './lines.js';
import { oncePerFolder } from './per-folder.js';
import type { MeshContext } from './source.js';

/** Lines of words, in lower case and with forward slashes. The first word of each is its keyword. */
export type Directives = string[][];

/** A Quake 3 shader: how a surface is drawn, in stages that are laid over one another. */
export interface Shader {
  directives: Directives;
  stages: Directives[];
}

/** A game has thousands of shaders and a model uses a few, so scripts are read, and then parsed, only on need. */
interface Script {
  path: string;
  text?: string;
  shaders?: Map<string, Shader>;
}

/** A comment, a quoted word, a brace, a line's end or a word. Brackets only group numbers, and are dropped. */
const TOKEN = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"[^"\n]*"|[{}\n]|(?:[^\s{}()"/]|\/(?![/*]))+/g;

/** Stage keywords that start a directive even in the middle of a line. */
const STAGE_KEYWORD = /^(map|clampmap|animmap|blendfunc|alphafunc|rgbgen|alphagen|tcgen|tcmod)$/;

/** The shader of that name, from the scripts beside the model or in a `scripts` folder of its game. */
export function findShader(name: string, context: MeshContext): Shader | undefined {
  const { path, lookup } = context;
  const key = keyOf(name);
  if (key === '') return undefined;
  for (const folder of [folderOf(path), ...gameRoots(context).map((root) => joinPath(root, 'scripts'))]) {
    for (const script of scriptsIn(folder, lookup)) {
      script.text ??= readScript(script.path, lookup);
      if (!script.text.includes(key)) continue;
      script.shaders ??= parseShaders(script.text);
      const shader = script.shaders.get(key);
      if (shader) return shader;
    }
  }
  return undefined;
}

const keyOf = (name: string): string => withoutExtension(normalizePath(name.toLowerCase()));

/** The last script comes first, as it overrides the others in the game. */
const scriptsIn = oncePerFolder((folder, names): Script[] =>
  names
    .filter((name) => extensionOf(name) === 'shader')
    .map((name) => ({ path: joinPath(folder, name) }))
    .reverse(),
);

function readScript(path: string, lookup: FileLookup): string {
  return lookup.isFolder(path) ? '' : textOf(lookup.read(path)).toLowerCase().replaceAll('\\', '/');
}

/** A script is a list of names, each with a braced block that holds directives and braced stages. */
function parseShaders(text: string): Map<string, Shader> {
  const shaders = new Map<string, Shader>();
  let shader: Shader = { directives: [], stages: [] };
  let name = '';
  let depth = 0;
  let words: string[] | undefined;
  for (const token of text.match(TOKEN) ?? []) {
    if (token.startsWith('//') || token.startsWith('/*')) continue;
    if (token === '{' || token === '}' || token === '\n' || STAGE_KEYWORD.test(token)) words = undefined;
    if (token === '{' && depth++ === 0) {
      shader = { directives: [], stages: [] };
      if (!shaders.has(keyOf(name))) shaders.set(keyOf(name), shader);
    } else if (token === '{') shader.stages.push([]);
    else if (token === '}') depth = Math.max(depth - 1, 0);
    else if (token !== '\n') {
      const word = token.replaceAll('"', '');
      if (depth === 0) name = word;
      else if (words) words.push(word);
      else {
        words = [word];
        (depth === 1 ? shader.directives : shader.stages[shader.stages.length - 1]).push(words);
      }
    }
  }
  return shaders;
}
