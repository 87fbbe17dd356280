import type { FileLookup } from '../../core/lookup.js';
import { optionsIn } from '../../core/options.js';
import type { Palette } from '../../core/palette.js';
import { absolutePath } from '../../node/disk/user-paths.js';
import { describeOptions, measureTone, plainOptions } from '../../operations/convert/like.js';
import { LOOK_OPTIONS, type Settings } from '../../operations/convert/options.js';
import type { Terminal } from '../terminal/terminal.js';

type Look = Settings['look'];

/** The light and tone that the flags ask for, with plain options in place of `--like`. The user is told of those. */
export async function plainLook(
  { options, lookup, terminal }: { options: Look; lookup: FileLookup; terminal: Terminal },
  palette?: Palette,
): Promise<Look> {
  const look = { ...optionsIn(LOOK_OPTIONS, options), like: undefined };
  if (!options.like) return look;
  const plain = plainOptions(look, await measureTone(absolutePath(options.like), lookup, palette));
  terminal.note(`the same without --like: ${describeOptions(plain, ' ')}`);
  return { ...look, ...plain };
}
