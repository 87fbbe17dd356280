// What `diff -o` writes.

import type { Bitmap } from '../../../core/bitmap.js';
import { usageError } from '../../../core/errors.js';
import { safePath } from '../../../core/file-names.js';
import { joinPath, withoutExtension } from '../../../core/paths.js';
import { plural } from '../../../core/text.js';
import { modelsToShow, type PackDiff } from '../../../mod/packs/diff.js';
import { clashGuard } from '../../../node/disk/output-guard.js';
import { withSuffix } from '../../../node/disk/output-plan.js';
import { absolutePath, shownLike } from '../../../node/disk/user-paths.js';
import { map } from '../../../node/workers/pool.js';
import { TASKS } from '../../../node/workers/tasks.js';
import { holdsCards, writeCards } from '../../../operations/diff/index.js';
import type { DiffOptions } from '../../../operations/diff/models.js';
import { CARDS_ON_SHEET, drawNotice, MOST_WIDE_CARDS } from '../../../operations/diff/picture.js';
import type { Call } from '../../arguments/command.js';
import { namesFile, outputExtension } from '../../arguments/output-option.js';
import { type SaveOptions, saverFor } from '../../batch/save.js';

/** Refuses an `-o` that is neither a PNG nor a folder. */
export function checkPictureName(output: string | undefined): void {
  const extension = outputExtension(output) ?? 'png';
  if (extension === 'png') return;
  throw usageError(`diff cannot write a .${extension} file`, 'End -o in .png, or in a slash for a folder.');
}

/** Draws the models that differ: on sheets if `output` names a file, and else each in a picture of its own. */
export async function savePictures(
  call: Call<SaveOptions & DiffOptions>,
  found: PackDiff,
  output: string,
): Promise<void> {
  const { options, lookup, terminal } = call;
  const pairs = modelsToShow(found).map(({ files }) => files);
  const isSheet = namesFile(output);
  const each = isSheet ? CARDS_ON_SHEET : 1;
  const groups = Array.from({ length: Math.ceil(pairs.length / each) }, (_, at) =>
    pairs.slice(at * each, (at + 1) * each),
  );
  const pathOf = (at: number): string =>
    isSheet
      ? withSuffix(absolutePath(output), at > 0 ? `-${at + 1}` : '')
      : joinPath(absolutePath(output), safePath(`${withoutExtension(pairs[at].name)}.png`));
  const claim = clashGuard();
  for (const [at, [{ name }]] of groups.entries()) claim(pathOf(at), name);

  const saver = saverFor(call, { inputs: call.operands });
  const save = async (path: string, cards: Bitmap[]): Promise<void> => {
    // A picture named after a model may be its skin or its sprite.
    await saver.save([{ path, bytes: await writeCards(cards) }], { backup: (old) => !holdsCards(old) });
    terminal.say(`${options.dryRun ? 'would draw' : 'drew'} ${shownLike(output, path)}`);
  };
  const drawing = {
    target: options.target,
    mips: options.mips,
    sides: isSheet && pairs.length > MOST_WIDE_CARDS ? 1 : 2,
  };
  for (const [at, group] of groups.entries()) {
    await save(pathOf(at), await map(TASKS.drawDiff, group, drawing, { msEach: 60, lookup }));
  }
  // An earlier picture must not pass for this one.
  if (found.isPack && pairs.length === 0 && isSheet) {
    const facts = [`${plural(found.scripts.length, 'change')} in scripts`, `${found.problems.length} unreadable`];
    await save(pathOf(0), [
      drawNotice(
        'no model looks different',
        facts.map((text) => ({ text })),
      ),
    ]);
  }
}
