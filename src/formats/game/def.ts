import { findRecoded } from '../../core/find-files.js';
import { type Fault, fault } from '../../core/finding.js';
import { LIMITS } from '../../core/limits.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, folderOf, joinPath } from '../../core/paths.js';
import { PORT_FACTS } from '../../ports/index.js';
import type { DefDialect } from '../../ports/types.js';
import { DefReader, type DefScope } from './def-reader.js';
import { type DefInProgress, STATEMENTS } from './def-statements.js';
import type { Def, DefStatement } from './def-types.js';
import { encodingFindings, ZDOOM_TEXT } from './saved-text.js';
import { quote, type Token } from './script.js';

/** How a DEF is read. */
export interface DefOptions {
  dialect?: DefDialect;
  /** The first tile number that the port refuses, if not that of the port after which the dialect is named. */
  tileLimit?: number;
  /**
   * The path of a file that the DEF names. The ports look from the top of the pack, whichever file has the name, and
   * by default that is the folder of the first DEF.
   */
  locate?(name: string): string | undefined;
}

const INCLUDES = ['include', '#include', 'includedefault', '#includedefault'];
const BUILDGDX_STATEMENTS = ['voxel', 'tilefromtexture', 'mapinfo'];
const OWN_STATEMENTS = [...INCLUDES, ...Object.keys(STATEMENTS)];

/** What EDuke32, its games, Raze and BuildGDX know besides. None of it bears on voxels. */
const OTHER_STATEMENTS = new Set(
  `2dcol 2dcolidxrange addplayercolor alphahack alphahackrange animsounds animtilerange basepalette blendtable
  cutscene definemodel definemodelanim definemodelframe definemodelskin defineqav defineskybox
  definetexture definetint delplayercolor echo fogpal globalflags globalgameflags highpalookup includeif keyconfig
  loadgrp localization makepalookup model multipsky music newgamechoices noautoload nofloorpalrange
  nofullbrightrange numalphatables palookup renamefile selectmodelskin setuptile setuptilerange shadefactor skybox sound
  spritecol texhitscanrange texture tile tilefont tint undefbasepaletterange undefblendtablerange undefinetile
  undefinetilerange undefmodel undefmodelof undefmodelrange undefpalookuprange undeftexture undeftexturerange`.split(
    /\s+/,
  ),
);

/** Reads a DEF and all that it includes. Like the ports it goes on after a mistake, and so reports every one. */
export function readDef(path: string, lookup: FileLookup, options: DefOptions = {}): Def {
  const { dialect = 'eduke32', locate = (name) => findRecoded(joinPath(folderOf(path), name), lookup) } = options;
  const def: DefInProgress = {
    files: [],
    statements: new Map(),
    includes: [],
    voxels: [],
    tiles: [],
    resources: [],
    mapInfos: [],
    comments: [],
    findings: [],
  };
  const isStatement = (word: string): boolean => OWN_STATEMENTS.includes(word);
  const { tileLimit = PORT_FACTS[dialect].tileLimit } = options;
  const scope: DefScope = { dialect, tileLimit, symbols: new Map(), findings: def.findings, isStatement };
  /** The voxels in each file that has been read to its end, its includes counted. */
  const voxelsIn = new Map<string, number>();

  function readFile(chain: string[], file: string): void {
    const [bytes, voxelsBefore] = [lookup.read(file), def.voxels.length];
    const reader = new DefReader(bytes, file, scope);
    const first = reader.peek();
    const rules = dialect === 'raze' ? ZDOOM_TEXT : { skipsMark: !/\w/.test(characterAfterMark(bytes)) };
    if (first) def.findings.push(...encodingFindings(bytes, file, rules));
    def.files.push(file);
    for (const comment of reader.blockComments) def.comments.push(comment);
    const statements: DefStatement[] = [];
    let end = 0;
    for (let key = reader.next(); key; key = reader.next()) {
      const { line, word, span } = key;
      const before = reader.text.slice(end, span[0]);
      const meaning = readStatement(reader, key, [...chain, file]);
      [, end] = reader.peek(-1)?.span ?? span;
      statements.push({ file, line, word, text: reader.text.slice(span[0], end), before, ...meaning });
    }
    def.statements.set(file, [...statements, { file, line: 1, word: '', text: '', before: reader.text.slice(end) }]);
    voxelsIn.set(file, def.voxels.length - voxelsBefore);
  }

  function readStatement(reader: DefReader, key: Token, chain: string[]): Partial<DefStatement> {
    if (INCLUDES.includes(key.word)) return { include: include(reader, key, chain) };
    if (key.word === 'includeif' && dialect === 'buildgdx') {
      return { include: { grp: reader.fileName(key)?.name, path: includedFile(reader, key) } };
    }
    const [voxels, tiles] = [def.voxels.length, def.tiles.length];
    if (!isStatement(key.word)) skipStatement(reader, key);
    else if (dialect !== 'buildgdx' || BUILDGDX_STATEMENTS.includes(key.word)) STATEMENTS[key.word](reader, key, def);
    else {
      reader.reject(key, `BuildGDX has no ${key.word} statement`, 'Say it with voxel or tilefromtexture, and numbers.');
      reader.skipArguments();
    }
    return { voxel: def.voxels[voxels], tiles: def.tiles[tiles] };
  }

  function includedFile(reader: DefReader, key: Token): string | undefined {
    const name = reader.fileName(key);
    if (!name) return undefined;
    const found = locate(name.name);
    const path = found === undefined || lookup.isFolder(found) ? undefined : found;
    def.includes.push({ ...name, path });
    return path;
  }

  /** `includedefault` stands for the game's own DEF, which is not the pack's. */
  function include(reader: DefReader, key: Token, chain: string[]): DefStatement['include'] {
    if (key.word.endsWith('default')) return undefined;
    const path = includedFile(reader, key);
    if (path === undefined) return {};
    const refusal = includeFault(path, chain, voxelsIn);
    if (refusal) reader.report(key, refusal);
    else if (!voxelsIn.has(path)) readFile(chain, path);
    return { path };
  }

  readFile([], path);
  const { openVoxel: _, ...whole } = def;
  return whole;
}

/** A byte order mark before a comment or a blank is only a word that the port does not know. */
function characterAfterMark(bytes: Uint8Array): string {
  return String.fromCharCode(bytes[3] ?? 0).replace('#', 'a');
}

function includeFault(file: string, chain: string[], voxelsIn: Map<string, number>): Fault | undefined {
  if (chain.includes(file)) {
    const cycle = [...chain.slice(chain.indexOf(file)), file].map(baseName).join(' → ');
    const hint = 'Take this include out: the port would read the files until it crashed.';
    return fault('error', 'include-cycle', `the includes form a cycle: ${cycle}`, hint);
  }
  if (chain.length > LIMITS.includeDepth) {
    const message = `the includes go deeper than voxtool's limit of ${LIMITS.includeDepth}`;
    return fault('error', 'include-depth', message, 'Include the files from one list.');
  }
  if (!voxelsIn.get(file)) return undefined;
  const message = `${baseName(file)} is included again, so its models take their voxel slots twice`;
  return fault('warning', 'included-twice', message, 'Take one of the includes out.');
}

function skipStatement(reader: DefReader, key: Token): void {
  if (key.word === '}') {
    reader.report(key, fault('warning', 'syntax', 'this "}" closes nothing', 'Take it out.'));
    return;
  }
  if (!OTHER_STATEMENTS.has(key.word)) reader.report(key, unknownStatement(reader, key));
  if (key.word === '{') reader.skipBlock(key);
  else reader.skipArguments();
}

/** It is an error only if it looks like a statement of ours, as a newer port may know more of the others. */
function unknownStatement(reader: DefReader, key: Token): Fault {
  const meant = reader.guess(key, [...OWN_STATEMENTS, ...OTHER_STATEMENTS]);
  const severity = meant && OWN_STATEMENTS.includes(meant) ? 'error' : 'warning';
  const hint = meant ? `Did you mean "${meant}"?` : 'If it is a comment, start it with //.';
  return fault(severity, 'unknown-statement', `${quote(key)} is not a DEF statement`, hint);
}
