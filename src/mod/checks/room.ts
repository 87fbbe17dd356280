// Whether the models of a DEF fit into a port's voxel slots and its cache.

import { unlessBadInput } from '../../core/errors.js';
import { type Finding, fault, foundAt } from '../../core/finding.js';
import { groupDigits, plural } from '../../core/text.js';
import type { Def, DefVoxel } from '../../formats/game/def-types.js';
import { readVoxelFile } from '../../formats/voxel/index.js';
import { cachedBytes, crowding, freeSlots, repeatInWords } from '../../ports/capacity.js';
import type { Program, TargetFacts } from '../../ports/types.js';
import { isEntryName } from '../packs/entries.js';
import { locate, type Pack } from '../packs/pack.js';

/** What a DEF is loaded into. */
interface Room {
  pack: Pack;
  port: TargetFacts;
  /** The voxel ids that VOXEL.DAT or SWVOXFIL.TXT give out, and the paths of the models that they put into the cache. */
  stock: { ids: number[]; cached: string[] };
  isGameKnown: boolean;
}

const ONE_BLOCK = 'Each voxel block takes a slot, so list all the tiles of a model in one block, or drop some models.';
const USUAL_NAME = 'Name it blood.def, which is run once, or include it from that.';

/** The faults in the number and size of a DEF's models. */
export function checkRoom(def: Def, room: Room): Finding[] {
  const { pack, port, stock } = room;
  const blocks = def.voxels.filter(({ name }) => port.countsMissing || locate(pack, name) !== undefined);
  const free = freeSlots(port, stock.ids);
  // A DEF that is checked by itself may be one that another includes.
  const isModule = !isEntryName(def.files[0]) && pack.files?.includes(def.files[0]) === true;
  const runs = isModule && port.repeatsModules ? [...blocks, ...blocks] : blocks;
  return [
    ...(blocks.length > free ? [tooMany(blocks, free, port)] : isModule ? checkRepeat(blocks, free, room) : []),
    ...checkCache(runs.slice(0, free), def, room),
  ];
}

function tooMany(blocks: DefVoxel[], free: number, { slots }: Program): Finding {
  const room = `${groupDigits(slots)} voxel slots${free < slots ? `, of which the game takes ${slots - free}` : ''}`;
  const message = `${plural(blocks.length, 'model')} do not fit in the port's ${room}: none is loaded from here on`;
  return foundAt(blocks[free], fault('error', 'too-many-voxels', message, ONE_BLOCK));
}

/** A DEF of another name does not tell its game, which may be Blood. */
function checkRepeat(blocks: DefVoxel[], free: number, { port, isGameKnown }: Room): Finding[] {
  const suspect = { ...port, ...(!isGameKnown && Object.values(port.games).find((game) => game.repeatsModules)) };
  if (!suspect.repeatsModules || 2 * blocks.length <= free) return [];
  const message = `with -mh, ${repeatInWords(suspect, blocks.length, free)}`;
  const found = fault(isGameKnown ? 'warning' : 'oddity', 'too-many-voxels', message, USUAL_NAME);
  return [foundAt(blocks[free - blocks.length], found)];
}

function checkCache(blocks: DefVoxel[], { cacheSize }: Def, { pack, port, stock }: Room): Finding[] {
  if (!port.cache || blocks.length === 0) return [];
  const paths = [...stock.cached, ...blocks.flatMap(({ name }) => locate(pack, name) ?? [])];
  // A file that cannot be read is reported when it is checked as a model.
  const bytesOf = (path: string): number => unlessBadInput(() => cachedBytes(readVoxelFile(path, pack.lookup))) ?? 0;
  const sizes = new Map([...new Set(paths)].map((path) => [path, bytesOf(path)]));
  const loads = paths.map((path) => sizes.get(path) ?? 0);
  const crowd = crowding(loads, port, cacheSize && cacheSize / 1024);
  if (!crowd) return [];
  const kibibytes = crowd.enough && 1024 * crowd.enough;
  const hint = kibibytes
    ? `Start the port with -cachesize ${kibibytes}, and for autoload put "cachesize ${kibibytes}" into the DEF.`
    : 'Each voxel block loads its model again, so list all its tiles in one, or shrink models with "voxtool halve".';
  const found = fault(crowd.isOver ? 'error' : 'warning', 'cache-full', crowd.message, hint);
  return [foundAt(blocks[Math.max(0, crowd.at - stock.cached.length)], found)];
}
