// Where the ports differ in what they make of one sprite's lines.

import type { Remark } from '../../../../core/errors.js';
import { type Maphack, spriteHacks } from '../../../../formats/game/mhk.js';
import type { Game } from '../../../../ports/games.js';
import { programOf, TARGETS, targetsOfGame } from '../../../../ports/index.js';
import { SHIFT_WORDS, type SpriteHack } from '../../../../ports/maphacks.js';

/** A warning for each port of the game that would not draw a sprite as the maphack means it. */
export function misreadings(maphack: Maphack, sprite: number, game?: Game): Remark[] {
  const meant = inWords(spriteHacks(maphack).get(sprite));
  return (game ? targetsOfGame(game) : TARGETS).flatMap((target) => {
    const { def, maphacks, title } = programOf(target, game);
    const read = inWords(maphacks && spriteHacks(maphack, maphacks).get(sprite));
    if (!def || read === meant) return [];
    if (!maphacks) return { message: `${title} loads no maphacks, and shows none of this` };
    if (!read) return { message: `${title} ignores this` };
    return {
      message: maphacks.misreads ? `${title} gets this wrong, and shows ${read}` : `${title} shows only ${read}`,
    };
  });
}

function inWords(hack: SpriteHack = {}): string {
  const shifts = SHIFT_WORDS.map((word, axis) => hack[word] && `${'xyz'[axis]} ${hack[word]}`);
  return [hack.angoff && `turn ${hack.angoff}`, ...shifts, hack.notmd && 'flat'].filter(Boolean).join(', ');
}
