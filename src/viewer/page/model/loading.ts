// Loads whatever the selection and the switches ask for, again after each change on disk.

import { errorData, type Remark } from '../../../core/errors.js';
import type { ModelEntry, ModelQuery, SourceMesh } from '../../shared/protocol.js';
import { get } from '../api.js';
import type { Host } from '../host.js';
import { latestOnly } from '../latest.js';
import { loadModel } from '../models.js';
import { leaveOut } from '../shell/messages.js';
import { selectedEntry } from '../shell/selection.js';
import type { ModelStore, Subject } from './state.js';

/** With two, a slow conversion does not hold up the next model that is clicked. */
const LOADS_AT_ONCE = 2;

/** Keeps `subject` and `problem` up to date. */
export function followSelection({ page, stage, isBare }: Host, store: ModelStore): void {
  const [model, matched] = [rememberLast(loadModel), rememberLast(loadModel)];
  const source = rememberLast((query) => get<SourceMesh>('source', query));

  async function load(entry: ModelEntry): Promise<Subject> {
    const { animation, palette, showsSource } = store.state;
    const { port } = page.state;
    const query = { id: entry.id, port, animation: animation || undefined };
    const loaded = await model(query, entry);
    return {
      entry,
      port,
      animation,
      model: loaded,
      matched: palette ? await matched({ ...query, palette }, entry).catch(leaveOut) : undefined,
      source: showsSource && loaded.isMesh ? await source(query, entry).catch(leaveOut) : undefined,
    };
  }

  function show(subject: Subject | Remark): void {
    if (!('entry' in subject)) {
      store.set({ subject: undefined, problem: subject, pointed: undefined, isPlaying: false });
      return;
    }
    const before = store.state.subject;
    const { frames, rate } = subject.model;
    const isSameRun = before?.entry.id === subject.entry.id && before.model.frames.length === frames.length;
    const start = isSameRun ? {} : { frame: 0, isPlaying: rate !== undefined && frames.length > 1 && !isBare };
    store.set({ subject, problem: undefined, pointed: undefined, ...start });
  }

  async function outcome(): Promise<Subject | Remark> {
    const { catalogue, selected, port } = page.state;
    const entry = selectedEntry(page.state);
    if (entry) return load(entry).catch(errorData);
    if (selected !== undefined) return get<Remark>('unlisted', { id: selected, port }).catch(errorData);
    return catalogue.problems[0] ?? { file: 'Nothing to show', message: 'there is no model for this port' };
  }

  const request = latestOnly(outcome, show, LOADS_AT_ONCE);
  let wanted = '';
  function update(): void {
    const { animation, palette, showsSource } = store.state;
    const { catalogue, port } = page.state;
    const before = wanted;
    wanted = JSON.stringify([selectedEntry(page.state) ?? catalogue.revision, port, animation, palette, showsSource]);
    if (wanted !== before) void stage.during(() => request(wanted));
  }

  page.watch(['selected'], () => store.set({ animation: '' }));
  page.watch(['selected', 'catalogue', 'port'], update);
  store.watch(['animation', 'palette', 'showsSource'], update);
}

/** `load`, which is not run again for the same query and revision. */
function rememberLast<T>(
  load: (query: ModelQuery) => Promise<T>,
): (query: ModelQuery, entry: ModelEntry) => Promise<T> {
  let last: { key: string; result: Promise<T> } | undefined;
  return (query, { revision }) => {
    const key = JSON.stringify([query, revision]);
    if (last?.key !== key) last = { key, result: load(query) };
    return last.result;
  };
}
