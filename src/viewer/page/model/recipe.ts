import type { Recipe, RecipeQuery } from '../../shared/protocol.js';
import { get } from '../api.js';
import type { Host } from '../host.js';
import { latestOnly } from '../latest.js';
import { button } from '../shell/controls.js';
import { box, type Child, element, fill } from '../shell/dom.js';
import { toast, toastError } from '../shell/messages.js';
import { type ModelStore, queryOfCopy } from './state.js';

/** The command and the project keys that give what "Save a copy" would. */
export function recipeBoxes({ stage }: Host, store: ModelStore): HTMLElement {
  const boxes = box('recipe');
  let query: RecipeQuery | undefined;

  function show(recipe: Recipe | undefined): void {
    if (!recipe) return void fill(boxes);
    const { commands, keys, dropped } = recipe;
    fill(
      boxes,
      ...commands.map(({ line, shell }) => copyBox(shell ? `Command for ${shell}` : 'Command', line, wholeWords(line))),
      copyBox('Project keys', keys, [keys]),
      dropped.length > 0 &&
        box('hint', `A browser does not tell where a dropped file lies, so mind the path of ${dropped.join(' and ')}.`),
    );
  }

  const request = latestOnly(async () => query && get<Recipe>('recipe', query).catch(toastError), show);
  store.watch(['subject', 'pivot', 'comparison'], (state) => {
    const { subject, pivot } = state;
    query = subject?.model.isMesh ? { ...queryOfCopy(subject, state), pivot: pivot?.join() } : undefined;
    const wanted = JSON.stringify([query, subject?.entry.revision]);
    void stage.during(() => request(wanted), { changesPicture: false });
  });
  return boxes;
}

/** A line that wraps at its blanks, and not after the dashes of a flag. */
function wholeWords(line: string): Child[] {
  return [element('code', {}, ...line.split(/( )/).map((word) => (word === ' ' ? word : element('span', {}, word))))];
}

function copyBox(name: string, text: string, shown: Child[]): HTMLElement {
  const lines = element('pre', { ariaLabel: name }, ...shown);
  const copy = button('Copy', `Copy the ${name.replace(/^./, (first) => first.toLowerCase())}`, () =>
    navigator.clipboard.writeText(text).then(
      () => toast('Copied.'),
      () => {
        getSelection()?.selectAllChildren(lines);
        toast('The browser keeps the page from the clipboard, so press Ctrl+C.');
      },
    ),
  );
  return box('', box('row', box('hint', name), copy), lines);
}
