// The names in scripts: whether each leads to a file, in every port and on every system.

import { hasLostLetters } from '../../core/find-files.js';
import { type Fault, type Finding, fault, foundAt } from '../../core/finding.js';
import { option } from '../../core/option-names.js';
import { baseName, extensionOf, folderOf, isBelow, joinPath, normalizePath, pathFrom } from '../../core/paths.js';
import { suggestFile } from '../../core/suggest.js';
import { quote } from '../../formats/game/script.js';
import { PORT_FACTS, type Target } from '../../ports/index.js';
import { belongsToGame, isInArchive, type Pack } from '../packs/pack.js';
import type { Reference } from '../packs/types.js';

/** Past this many missing files the cause is not a slip of the finger, and looking for near names would be slow. */
const MAX_GUESSES = 20;

const DOS_NAME = /^([^./ ]{1,8}\/)*[^./ ]{1,8}(\.[^./ ]{1,3})?$/;

/** What a word processor, or a habit from elsewhere, puts round a name. */
const OTHER_QUOTES = /^[“”„‘’']/;

const NOUNS = {
  model: 'model',
  mesh: 'model',
  picture: 'picture',
  skin: 'skin',
  include: 'included file',
  maphack: 'maphack',
};

/** The faults in the names that scripts give. `files` are all that the pack has. */
export function checkReferences(references: Reference[], pack: Pack, files: string[], target: Target): Finding[] {
  const byName = new Map(files.map((path) => [baseName(path).toLowerCase(), path]));
  const found = new Set(references.map(({ path }) => path));
  let guesses = 0;
  return references.flatMap((reference) => {
    const { name, path } = reference;
    if (path !== undefined) {
      if (belongsToGame(path, pack)) return [];
      return spellingFaults(reference, path, pack, target).map((found) => foundAt(reference, found));
    }
    const elsewhere = byName.get(baseName(name).toLowerCase());
    const alike = elsewhere ?? (guesses++ < MAX_GUESSES ? nearName(name, pack) : undefined);
    // A maphack that is named elsewhere is another map's.
    const isTaken = reference.kind === 'maphack' && found.has(alike);
    const near = isTaken ? undefined : alike;
    const guess = near ? `Did you mean "${pathFrom(pack.root, near)}"?` : missingHint(name, pack);
    const hint = OTHER_QUOTES.test(name)
      ? 'The port takes those quotes for part of the name. Type plain " instead.'
      : guess;
    const message = `the ${NOUNS[reference.kind]} ${quote({ text: name })} is missing`;
    if (reference.kind !== 'maphack') return [foundAt(reference, fault('error', 'missing-file', message, hint))];
    const loss = `${message}, so the map's voxels lose their corrections`;
    return [foundAt(reference, fault('warning', 'missing-file', loss, hint))];
  });
}

function missingHint(name: string, { game }: Pack): string {
  if (hasLostLetters(name)) return 'Its letters cannot be told, as the script is in a code page. Save it as UTF-8.';
  const hint = 'Add the file, or take the line out. Names count from the top of the pack.';
  return game.length > 0 ? hint : `${hint} If the file is the game's own, pass ${option('gameDir')}.`;
}

function nearName(name: string, { root, lookup }: Pack): string | undefined {
  const folder = lookup.find(folderOf(joinPath(root, name)));
  if (folder === undefined) return undefined;
  const file = suggestFile(baseName(name), lookup.list(folder));
  return file && joinPath(folder, file);
}

function spellingFaults({ name, kind }: Reference, path: string, { root, lookup }: Pack, target: Target): Fault[] {
  const written = normalizePath(name).replace(/^\//, '');
  const actual = path.slice(-written.length);
  const faults: Fault[] = [];
  const shown = quote({ text: name });
  if (!isBelow(path, root) || written.startsWith('../')) {
    return [fault('warning', 'outside-pack', `${shown} lies outside the pack`, 'Move the file into the pack.')];
  }
  const { letterCase, pathSpelling, longName, modelExtension } = PORT_FACTS[target].faults;
  // In an archive no port minds the letter case.
  if (
    letterCase &&
    actual !== written &&
    actual.toLowerCase() === written.toLowerCase() &&
    !isInArchive(path, lookup)
  ) {
    const message = `${shown} differs in letter case from the file, "${actual}"`;
    const hint = 'Spell the two alike: where letter case counts, as on Linux, a port may not find the file.';
    faults.push(fault(letterCase, 'letter-case', message, hint));
  }
  if (pathSpelling && /\\|^\.\/|\/\.*\//.test(name)) {
    const message = `${target} looks for ${shown} just as it is written, and will not find it`;
    faults.push(
      fault(pathSpelling, 'path-spelling', message, 'Write the path from the top, with single forward slashes.'),
    );
  }
  if (longName && !DOS_NAME.test(written)) {
    faults.push(fault(longName, 'dos-name', `DOS cannot open ${shown}`, 'Use at most 8 letters, a dot and 3 more.'));
  }
  if (modelExtension && kind === 'model' && !/^(kvx|kv6|vox)$/.test(extensionOf(name))) {
    faults.push(
      fault(modelExtension, 'not-kvx', `${shown} does not end in .kvx, so Polymost crashes`, 'Rename the file.'),
    );
  }
  return faults;
}
