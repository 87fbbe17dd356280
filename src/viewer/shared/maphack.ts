// The maphack of the level on show, as it goes between the viewer's server and its page.

import type { HackChanges } from '../../formats/game/mhk-edit.js';
import type { Game } from '../../ports/games.js';
import { PORT_FACTS, type Port, portOfOwnVoxels, programOf, targetOfPort } from '../../ports/index.js';
import type { MaphackFacts } from '../../ports/maphacks.js';

/** The maphack that a port gives to the level, or the one that saving would start. */
export interface OpenMaphack {
  game?: Game;
  /** The file, for people to read. */
  name: string;
  /** Empty if there is no file yet. */
  bytes: Uint8Array;
  /** Tells this content of the file and of the map from any other. */
  checksum: number;
  /** The other files that saving changes, so that the ports find the maphack. */
  alsoChanges: string[];
  /** Whether the port does not find it until they are changed. */
  isIdle: boolean;
  /** Why nothing can be saved into the mod, and what to do with a copy, as sentences. */
  readOnly?: string;
  /** Whether the mod has a maphack for a map of this name, but of another digest. */
  isForOtherVersion: boolean;
}

/** Changes to save into a level's maphack. */
export interface MaphackRequest {
  port?: string;
  changes: HackChanges;
  /** The {@link OpenMaphack.checksum} at which the edit began. Without it the file is changed whatever it now holds. */
  checksum?: number;
}

/** How a way of drawing reads maphacks in a game, if it does. */
export function maphacksIn(port: Port, game?: Game): MaphackFacts | undefined {
  const target = targetOfPort(port);
  return (port === target || port === portOfOwnVoxels(target) ? programOf(target, game) : PORT_FACTS[port]).maphacks;
}
