// The library's function that turns and shifts the models of a map.

import { wholeNumber } from '../core/values.js';
import { editMhk } from '../formats/game/mhk-edit.js';
import { LARGEST_HACK, type SpriteHack } from '../ports/maphacks.js';
import { checkAllOptions, checkArgument, checkBytes, listWith } from './arguments.js';

/** A map counts its sprites in 16 bits. */
const SPRITE = wholeNumber(0, 65_534);

const WORDS = Object.fromEntries(
  Object.entries(LARGEST_HACK).map(([word, most]) => [word, { type: wholeNumber(word === 'notmd' ? 0 : -most, most) }]),
);

/** A maphack with new values for some sprites, and all else as it was. `undefined` for `bytes` starts a new one. */
export function editMaphack(
  bytes: Uint8Array | undefined,
  changes: readonly (SpriteHack & { sprite: number })[],
): Uint8Array {
  if (bytes !== undefined) checkBytes(bytes);
  checkArgument('the changes', changes, listWith('sprite'));
  const bySprite = new Map<number, SpriteHack>();
  for (const change of changes) {
    checkAllOptions(change, { sprite: { type: SPRITE }, ...WORDS });
    bySprite.set(change.sprite, { ...bySprite.get(change.sprite), ...change });
  }
  return editMhk(bytes ?? new Uint8Array(), bySprite);
}
