// From an RFS script to the files that it lists.

import { inFile, VoxtoolError } from '../../core/errors.js';
import { findFile, findRecoded } from '../../core/find-files.js';
import { globMatcher } from '../../core/glob.js';
import { LIMITS } from '../../core/limits.js';
import type { FileLookup } from '../../core/lookup.js';
import { option } from '../../core/option-names.js';
import { baseName, folderOf, joinPath, normalizePath } from '../../core/paths.js';
import { type RfsStatement, readRfs } from '../../formats/archive/rfs.js';
import type { NewFile } from './types.js';

/** What a script and those that it includes add to an archive. `defined` holds the names that pass `%ifdef`. */
export function filesOfScript(script: string, lookup: FileLookup, defined: readonly string[] = []): NewFile[] {
  const read = (path: string, includers: readonly string[]): NewFile[] =>
    inFile(path, () =>
      readRfs(lookup.read(path), defined).flatMap((statement): NewFile[] => {
        const { kind, name, id, flags, bytes } = statement;
        if (bytes) return [{ name: baseName(name), bytes, id, flags, source: path }];
        return findFiles(statement, folderOf(path), lookup).flatMap((source) => {
          if (kind === 'resource') return { name: baseName(source), bytes: lookup.read(source), id, flags, source };
          checkInclude([...includers, path], source, statement);
          return read(source, [...includers, path]);
        });
      }),
    );
  const files = read(lookup.find(script) ?? script, []);
  if (files.length > 0) return files;
  throw new VoxtoolError('missing', 'the script lists no files', {
    file: script,
    hint: `Check that it was saved, and whether an %ifdef needs ${option('define', 'NAME')}.`,
  });
}

function findFiles({ name, line }: RfsStatement, scriptFolder: string, lookup: FileLookup): string[] {
  const wanted = /^([\\/]|[a-z]:)/i.test(name) ? normalizePath(name) : joinPath(scriptFolder, name);
  const folder = findRecoded(folderOf(wanted), lookup) ?? folderOf(wanted);
  const candidates = /[*?]/.test(baseName(wanted))
    ? lookup.list(folder).filter(globMatcher(baseName(wanted)))
    : [baseName(wanted)];
  const files = candidates.flatMap((each) => findFile(joinPath(folder, each), lookup) ?? []);
  if (files.length > 0) return files;
  throw new VoxtoolError('missing', `there is no file "${name}"`, {
    line,
    hint: "Paths start in the script's folder.",
  });
}

function checkInclude(chain: readonly string[], included: string, { line }: RfsStatement): void {
  const hint = 'Remove this #include.';
  if (chain.includes(included)) {
    const cycle = [...chain.slice(chain.indexOf(included)), included].map(baseName).join(' → ');
    throw new VoxtoolError('damaged', `scripts include each other: ${cycle}`, { line, hint });
  }
  if (chain.length > LIMITS.includeDepth) {
    throw new VoxtoolError('limit', `includes are nested more than ${LIMITS.includeDepth} deep`, { line, hint });
  }
}
