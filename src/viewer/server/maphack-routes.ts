// The maphack of the level on show: reading it, and saving changes into it.

import { crc32 } from '../../core/crc32.js';
import { inFile, VoxtoolError } from '../../core/errors.js';
import { findFile } from '../../core/find-files.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName } from '../../core/paths.js';
import { readMap } from '../../formats/game/map.js';
import { readMhk } from '../../formats/game/mhk.js';
import { editMhk, type HackChanges } from '../../formats/game/mhk-edit.js';
import { readBindings } from '../../mod/packs/index.js';
import { isMaphackName, knownMap, ownHackOf } from '../../mod/packs/maphacks.js';
import { diskLookup } from '../../node/disk/disk-lookup.js';
import { versionsOf } from '../../node/disk/file-versions.js';
import { shownPath } from '../../node/disk/user-paths.js';
import { writeFiles } from '../../node/disk/write-files.js';
import { targetWith } from '../../ports/index.js';
import { LARGEST_HACK, type VoxelWord } from '../../ports/maphacks.js';
import type { MaphackRequest, OpenMaphack } from '../shared/maphack.js';
import { type FileEdit, planMaphack } from './maphack-plan.js';
import { isSample, namedPlaces } from './named-level.js';
import type { OpenModels } from './open-models.js';
import { cannotChange, refusalOfPlace, refusalOfSystem } from './read-only.js';
import type { Routes } from './server.js';

/** A maphack, with all that saving it takes. */
interface Savable {
  maphack: OpenMaphack;
  path?: string;
  edits: FileEdit[];
  spriteCount: number;
}

const TOPIC = 'maphack';

/** What the level view asks about the maphack of `--map`, if that is a Build map. */
export function maphackRoutes(openModels: OpenModels): Routes {
  const { map } = openModels.options;
  if (map === undefined) return {};

  /** Gives the maphack as it is afterwards, or null if it is not the one that was edited. */
  const save = ({ port, changes, checksum }: MaphackRequest): OpenMaphack | null => {
    const { maphack, path, edits, spriteCount } = open(map, port, openModels, diskLookup());
    if (path === undefined || maphack.readOnly) throw cannotChange(maphack.name, maphack.readOnly);
    if (checksum !== undefined && checksum !== maphack.checksum) return null;
    checkChanges(changes, spriteCount);
    applyEdits([{ path, edit: (bytes) => editMhk(bytes, changes) }, ...edits]);
    openModels.refresh();
    return open(map, port, openModels, diskLookup()).maphack;
  };
  return {
    get: { maphack: ({ port }) => open(map, port, openModels, openModels.lookupFor(TOPIC)).maphack },
    post: { maphack: save },
  };
}

function open(typed: string, port: string | undefined, openModels: OpenModels, lookup: FileLookup): Savable {
  const { path: mapPath, mods, projects, gameDir } = namedPlaces(typed, openModels, lookup);
  const { sprites, blood } = inFile(mapPath, () => readMap(lookup.read(mapPath)));
  const map = knownMap(mapPath, lookup);
  const target = openModels.targetOf({ port });
  const installed = gameDir === undefined ? undefined : readBindings(gameDir, lookup, { target: targetWith('patch') });
  const context = { map, target, gameDir, lookup, game: blood ? 'blood' : installed?.game } as const;
  const { game, path, edits, isForOtherVersion } = planMaphack({
    ...context,
    mods: [...mods, ...projects].filter((mod) => !isSample(mod)),
  });

  const bytes = contentOf(path, lookup);
  if (path !== undefined) inFile(path, () => readMhk(bytes));
  const others = [...new Set(edits.map((edit) => edit.path))];
  const refusal = refusalOf(path, others, openModels, gameDir);
  const ownName = ownHackOf(baseName(mapPath));
  const maphack: OpenMaphack = {
    game,
    name: refusal && bytes.length === 0 ? ownName : shownPath(path ?? ownName),
    bytes,
    checksum: crc32(new TextEncoder().encode([map.digest, path, crc32(bytes)].join())),
    alsoChanges: refusal ? [] : others.map(baseName),
    isIdle: others.length > 0 && bytes.length > 0,
    readOnly: refusal && `${refusal} A copy called ${ownName} works beside the map, or at the top of a mod.`,
    isForOtherVersion,
  };
  return { maphack, path, edits, spriteCount: sprites.length };
}

function refusalOf(
  path: string | undefined,
  others: string[],
  openModels: OpenModels,
  gameDir?: string,
): string | undefined {
  if (path === undefined) return 'No folder with a DEF, and no project, is open to take a maphack.';
  // A DEF can name any file as a maphack.
  if (!isMaphackName(path)) return `${baseName(path)} does not end in .mhk, so voxtool leaves it alone.`;
  const paths = [path, ...others];
  const ofPlace = paths.map((each) => refusalOfPlace(each, openModels, gameDir)).find(Boolean);
  return ofPlace ?? refusalOfSystem(paths, openModels, TOPIC);
}

function contentOf(path: string | undefined, lookup: FileLookup): Uint8Array {
  const found = path && findFile(path, lookup);
  return found ? lookup.read(found) : new Uint8Array();
}

/** The values become the text of a script, so only whole numbers are let through. */
function checkChanges(changes: HackChanges, spriteCount: number): void {
  const isSound = ([word, value]: [string, number]): boolean =>
    Number.isInteger(value) && Math.abs(value) <= LARGEST_HACK[word as VoxelWord];
  for (const [sprite, hack] of changes) {
    if (Number.isInteger(sprite) && sprite >= 0 && sprite < spriteCount && Object.entries(hack).every(isSound))
      continue;
    throw new VoxtoolError('conflict', `the map has no sprite ${sprite} that can take these values`, {
      hint: 'Undo the change to that sprite, or load the page again.',
    });
  }
}

/** Writes all of the files or none. One that changes meanwhile is left alone. */
function applyEdits(edits: FileEdit[]): void {
  const updates = versionsOf(edits.map(({ path }) => path));
  const [lookup, files] = [diskLookup(), new Map<string, Uint8Array>()];
  for (const { path, edit } of edits) {
    files.set(
      path,
      inFile(path, () => edit(files.get(path) ?? contentOf(path, lookup))),
    );
  }
  writeFiles(
    [...files].map(([path, bytes]) => ({ path, bytes })),
    { updates },
  );
}
