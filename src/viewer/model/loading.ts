// Loads whatever the selection and the switches ask for, again after each change on disk.

import { type ModelEntry, type ModelQuery, problemOf, type SourceMesh } from '../../mod/preview/protocol.js';
import { ask } from '../api.js';
import type { Host } from '../host.js';
import { loadModel } from '../models.js';
import { toast } from '../page/messages.js';
import { selectedEntry } from '../page/selection.js';
import type { ModelStore, Subject } from './state.js';

const GONE = {
  file: 'Nothing to show',
  message: 'the file is not there now',
  hint: 'It is shown as soon as it is back.',
};

/** Keeps `subject` and `problem` up to date. One load runs at a time, and only the latest wish follows it. */
export function followSelection({ page, stage, isBare }: Host, store: ModelStore): void {
  const [model, matched] = [rememberLast(loadModel), rememberLast(loadModel)];
  const source = rememberLast((query) => ask<SourceMesh>('source', query));
  let [wanted, shown, isLoading] = ['', '', false];

  async function load(entry: ModelEntry): Promise<Subject> {
    const { animation, palette, showsSource } = store.state;
    const query = { id: entry.id, port: page.state.port, animation: animation || undefined };
    const loaded = await model(query, entry);
    const leaveOut = (error: unknown): undefined => void toast(problemOf(error));
    return {
      entry,
      model: loaded,
      matched: palette ? await matched({ ...query, palette }, entry).catch(leaveOut) : undefined,
      source: showsSource && loaded.isMesh ? await source(query, entry).catch(leaveOut) : undefined,
    };
  }

  function show(subject: Subject): void {
    const before = store.state.subject;
    const { frames, rate } = subject.model;
    const isSameRun = before?.entry.id === subject.entry.id && before.model.frames.length === frames.length;
    const start = isSameRun ? {} : { frame: 0, isPlaying: rate !== undefined && frames.length > 1 && !isBare };
    store.set({ subject, problem: undefined, pointed: undefined, ...start });
  }

  async function catchUp(): Promise<void> {
    isLoading = true;
    while (shown !== wanted) {
      const [wish, entry] = [wanted, selectedEntry(page.state)];
      const outcome = entry ? await load(entry).catch(problemOf) : (page.state.catalogue.problems[0] ?? GONE);
      if (wish !== wanted) continue;
      shown = wish;
      if ('entry' in outcome) show(outcome);
      else store.set({ subject: undefined, problem: outcome, pointed: undefined, isPlaying: false });
    }
    isLoading = false;
  }

  function update(): void {
    const { animation, palette, showsSource } = store.state;
    const { catalogue, port } = page.state;
    wanted = JSON.stringify([selectedEntry(page.state) ?? catalogue.problems, port, animation, palette, showsSource]);
    if (!isLoading && shown !== wanted) void stage.during(catchUp);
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
