// The searchable list of models. Only the rows in sight exist, so its length does not matter.

import { baseName } from '../../../core/paths.js';
import { groupDigits, plural } from '../../../core/text.js';
import { formatSize } from '../../../core/vec.js';
import type { ModelEntry, PackFindings, Thumbnail } from '../../shared/protocol.js';
import type { Stage } from '../draw/stage.js';
import type { PageState } from '../host.js';
import type { Store } from '../store.js';
import { button } from './controls.js';
import { box, element, fill, part } from './dom.js';
import { isTyping } from './keyboard.js';
import { findingItem } from './messages.js';
import { searchModels, useName } from './search.js';
import { Thumbnails } from './thumbnails.js';

/** In pixels, as in list.css. */
const ROW_HEIGHT = 56;

/** More problems than this are only counted. */
const PROBLEMS_SHOWN = 100;

/** The keys that step through the list. The arrows do so only while it has the focus. */
const STEPS: Record<string, number> = { PageUp: -1, PageDown: 1, ArrowUp: -1, ArrowDown: 1 };

/** Fills the list, and keeps it up to date. It hides itself when there is nothing to choose. */
export function showList(page: Store<PageState>, stage: Stage): void {
  const search = element('input', { type: 'search', ariaLabel: 'Search', placeholder: 'Search names and tiles' });
  const rows = element('div', { className: 'rows', role: 'listbox', ariaLabel: 'Models', tabIndex: 0 });
  const scroller = box('scroller', rows);
  const [count, faults, problems] = [box('count hint'), box(''), element('details', { className: 'problems' })];
  fill(part('list'), search, scroller, problems, box('totals', count, faults));

  let matches: ModelEntry[] = [];
  const thumbnails = new Thumbnails(stage, drawRows);

  function drawRows(): void {
    const first = Math.floor(scroller.scrollTop / ROW_HEIGHT);
    const inSight = matches.slice(first, first + Math.ceil(scroller.clientHeight / ROW_HEIGHT) + 1);
    rows.style.paddingTop = `${first * ROW_HEIGHT}px`;
    fill(rows, ...inSight.map((entry) => rowOf(entry, thumbnails.of(entry), page)));
    thumbnails.want(scroller.clientHeight > 0 ? inSight : [], page.state.port);
  }

  function filter(): void {
    const { catalogue, findings } = page.state;
    const { models } = catalogue;
    matches = searchModels(models, search.value, findings);
    rows.style.height = `${matches.length * ROW_HEIGHT}px`;
    const share = matches.length < models.length && `${groupDigits(matches.length)} of `;
    fill(count, share, plural(models.length, 'model'));
    fill(faults, ...faultCounts(findings, searchFor));
    drawRows();
  }

  const placeOfSelected = (): number => matches.findIndex(({ id }) => id === page.state.selected);
  function reveal(): void {
    const top = placeOfSelected() * ROW_HEIGHT;
    if (top < 0) return;
    scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, top + ROW_HEIGHT - scroller.clientHeight));
  }

  function searchFor(words: string): void {
    search.value = words;
    filter();
    if (words.trim()) scroller.scrollTop = 0;
    else reveal();
  }

  search.oninput = (): void => searchFor(search.value);
  scroller.onscroll = drawRows;
  new ResizeObserver(drawRows).observe(scroller);
  addEventListener('keydown', (event) => {
    const isInList = part('list').contains(event.target as Node);
    if (!isInList && isTyping(event)) return;
    const step = isInList || event.key.startsWith('Page') ? STEPS[event.key] : undefined;
    const next =
      event.key === 'Enter' && event.target === search ? matches[0] : step && matches[placeOfSelected() + step];
    if (next) page.set({ selected: next.id });
    else if (event.key === '/' && event.target !== search) search.select();
    else return;
    event.preventDefault();
  });

  page.watch(['catalogue', 'findings'], (state) => {
    showProblems(problems, state);
    part('list').hidden = state.catalogue.models.length === 1 && problems.hidden;
    filter();
  });
  page.watch(['selected'], reveal);
  page.watch(['selected', 'unsaved', 'edits'], drawRows);
}

function rowOf(entry: ModelEntry, thumbnail: Thumbnail | 'failed' | undefined, page: Store<PageState>): HTMLElement {
  const { id, name, folder, uses } = entry;
  const worst = thumbnail === 'failed' ? undefined : page.state.findings?.byModel.get(id)?.[0];
  const facts =
    thumbnail === 'failed'
      ? ['cannot be shown']
      : [uses.length > 0 ? useName(uses[0]) : baseName(folder), thumbnail && formatSize(thumbnail.size)];
  const { edits, unsaved: pivots } = page.state;
  const unsaved = edits.has(id) ? 'Its edits are not saved' : pivots.has(id) && 'The pivot is not saved';
  const row = element(
    'div',
    {
      className: 'entry',
      role: 'option',
      title: [name, folder].join('\n'),
      ariaSelected: String(id === page.state.selected),
    },
    typeof thumbnail === 'object' ? canvasOf(thumbnail) : box('thumbnail', thumbnail && '!'),
    box('words', box('name', name), box('hint', facts.filter(Boolean).join(' · '))),
    worst && element('span', { className: `fault ${worst.severity}`, title: worst.message }, '!'),
    unsaved && element('span', { className: 'unsaved', title: unsaved }),
  );
  row.classList.toggle('error', thumbnail === 'failed');
  // A click would be lost if a picture arrived, and the row were replaced, while the button is down.
  row.onpointerdown = (): void => {
    row.parentElement?.focus({ preventScroll: true });
    page.set({ selected: id });
  };
  return row;
}

/** A button for the models with errors and one for those with warnings, if there are any. Each searches for them. */
function faultCounts(findings: PackFindings | undefined, searchFor: (words: string) => void): HTMLElement[] {
  const byModel = [...(findings?.byModel.values() ?? [])];
  return ['error', 'warning'].flatMap((wanted) => {
    const { length } = byModel.filter((found) => found.some(({ severity }) => severity === wanted));
    const control = button(`! ${groupDigits(length)}`, `List the models with ${wanted}s`, () => searchFor(wanted));
    return length > 0 ? Object.assign(control, { className: `fault ${wanted}` }) : [];
  });
}

function canvasOf({ picture: { width, height, rgba } }: Thumbnail): HTMLCanvasElement {
  const canvas = element('canvas', { className: 'thumbnail', width, height });
  const pixels = new ImageData(Uint8ClampedArray.from(rgba), width);
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(pixels, 0, 0);
  return canvas;
}

/** What could not be opened, and what `check` finds elsewhere than in the models. */
function showProblems(details: HTMLElement, { catalogue: { problems }, findings }: PageState): void {
  const checked = findings?.others ?? [];
  const places = new Set(checked.map(({ file, line }) => `${file}:${line}`));
  const unchecked = problems.filter(({ file, line }) => !places.has(`${file}:${line}`));
  const all = [...unchecked.map((problem) => ({ ...problem, severity: 'error' as const })), ...checked];
  const className = all.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
  details.hidden = all.length === 0;
  fill(
    details,
    element('summary', { className }, plural(all.length, 'problem')),
    ...all.slice(0, PROBLEMS_SHOWN).map((found) => findingItem(found.severity, found)),
    all.length > PROBLEMS_SHOWN && findingItem('note', { message: '"voxtool check --all" lists the rest' }),
  );
}
