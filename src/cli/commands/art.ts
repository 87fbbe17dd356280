import type { CommandGroup } from '../arguments/command.js';
import { add } from './art/add.js';
import { extract } from './art/extract.js';
import { list } from './art/list.js';

/** `voxtool art`. */
export default {
  about: "An ART file holds a run of a game's tiles: their pixels, offsets, animations and Blood's view types.",
  examples: [list.examples[0], extract.examples[0], add.examples[0]],
  subcommands: { list, extract, add },
} satisfies CommandGroup;
