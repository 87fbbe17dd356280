// Loads whatever the selection and the switches ask for, again after each change on disk.

import { errorData, type Remark } from '../../../core/errors.js';
import type { ModelEntry, ModelQuery, SourceMesh } from '../../shared/protocol.js';
import { get } from '../api.js';
import type { Host } from '../host.js';
import { latestOnly } from '../latest.js';
import { loadModel } from '../models.js';
import { toastError } from '../shell/messages.js';
import { selectedEntry } from '../shell/selection.js';
import { WorldOpening } from '../world/opening.js';
import { type Changes, type ModelStore, queryOf, type Subject } from './state.js';

/** With two, a slow conversion does not hold up the next model that is clicked. */
const LOADS_AT_ONCE = 2;

const IN_WORLD_TAB = { file: 'A world', message: 'it is open in the World tab' };

/** Keeps `subject` and `problem` up to date. */
export function followSelection({ page, stage, isBare }: Host, store: ModelStore): void {
  const [model, matched, beside] = [rememberLast(loadModel), rememberLast(loadModel), rememberLast(loadModel)];
  const source = rememberLast((query) => get<SourceMesh>('source', query));
  const worlds = new WorldOpening(page);
  /** They lag behind the store's while a slider moves faster than models are made. */
  let { changesById } = store.state;

  async function load(entry: ModelEntry): Promise<Subject> {
    const { palette, showsSource } = store.state;
    const [other, subject] = [neighbourEntry(), await loadChanged(entry)];
    const [query, { isMesh }] = [queryOf(subject), subject.model];
    // Light and tone leave the mesh as it is.
    const { size, samples, hide, only } = subject.changes;
    const meshQuery = queryOf({ ...subject, changes: { size, samples, hide, only } });
    const neighbour = isMesh && other && (await beside({ id: other.id, port: subject.port }, other).catch(toastError));
    return {
      ...subject,
      matched: palette ? await matched({ ...query, palette }, entry).catch(toastError) : undefined,
      source:
        showsSource && isMesh && !subject.model.picture ? await source(meshQuery, entry).catch(toastError) : undefined,
      neighbour: neighbour ? { entry: other, model: neighbour } : undefined,
    };
  }

  /** Changes that cannot be had, such as too large a size, leave the model that was on show, and with it the controls. */
  async function loadChanged(entry: ModelEntry): Promise<Subject> {
    const { animation, subject: before } = store.state;
    const wanted = { entry, port: page.state.port, animation };
    const made = async (changes: Changes): Promise<Subject> => {
      return { ...wanted, changes, model: await model(queryOf({ ...wanted, changes }), entry) };
    };
    const changes = changesById[entry.id];
    if (!changes) return made({});
    return made(changes).catch(async (error) => {
      const last = before?.entry.id === entry.id ? before.changes : {};
      return { ...(await made(last).catch(() => made({}))), refusal: errorData(error) };
    });
  }

  const neighbourEntry = (): ModelEntry | undefined =>
    page.state.catalogue.models.find(({ id }) => id === store.state.neighbour);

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
    page.set({ played: subject.animation && subject.model.isMesh ? queryOf(subject) : undefined });
  }

  async function outcome(): Promise<Subject | Remark> {
    const { catalogue, selected, port } = page.state;
    const entry = selectedEntry(page.state);
    if (entry) {
      const unlessWorld = (): Promise<Subject> | Remark => (worlds.isElsewhere ? IN_WORLD_TAB : load(entry));
      return worlds.follow(entry).then<Subject | Remark>(unlessWorld).catch(errorData);
    }
    if (selected !== undefined) return get<Remark>('unlisted', { id: selected, port }).catch(errorData);
    return catalogue.problems[0] ?? { file: 'Nothing to show', message: 'there is no model for this port' };
  }

  const request = latestOnly(outcome, show, LOADS_AT_ONCE);
  let wanted = '';
  async function update(): Promise<void> {
    const { animation, palette, showsSource } = store.state;
    const { catalogue, port } = page.state;
    const [before, entry] = [wanted, selectedEntry(page.state)];
    const choices = [port, animation, palette, showsSource, neighbourEntry(), entry && changesById[entry.id]];
    wanted = JSON.stringify([entry ?? catalogue.revision, choices, worlds.isElsewhere]);
    if (wanted !== before) await stage.during(() => request(wanted));
  }

  // Each model is shown before the latest changes are taken up. Dropping it as stale would freeze the picture in a drag.
  const takeUpChanges = latestOnly(
    () => {
      ({ changesById } = store.state);
      return update();
    },
    () => {},
  );

  page.watch(['selected'], () => store.set({ animation: '' }));
  page.watch(['selected', 'catalogue', 'port', 'view'], update);
  store.watch(['animation', 'palette', 'showsSource', 'neighbour'], update);
  store.watch(['changesById'], (state) => void stage.during(() => takeUpChanges(JSON.stringify(state.changesById))));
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
