// The Convert panel's rows for a figure: how many poses its clip gets, and which of its parts are shown.

import { DEFAULT_SAMPLES } from '../../../formats/mesh/clips.js';
import { TUNING_OPTIONS } from '../../shared/tuning.js';
import { row } from '../shell/controls.js';
import { box, element, fill } from '../shell/dom.js';
import { numberRow } from './number-row.js';
import { type Changes, changesOnShow, type ModelState, type ModelStore } from './state.js';

/** The slider ends where use does. More can be typed. */
const MOST_SAMPLES = 32;

/** The number of poses, for a clip, and a switch for each part of a mesh that has several. */
export function clipRows(store: ModelStore, change: (changes: Changes) => void): HTMLElement[] {
  const poses = numberRow(
    { label: 'Samples', tip: 'How many poses are taken of the clip', type: TUNING_OPTIONS.samples.type, step: 1 },
    {
      set: (samples) => change({ samples }),
      watch: (show) => store.watch(['subject', 'changesById'], (state) => show(samplesOf(state))),
    },
  );
  poses.slider.max = String(MOST_SAMPLES);

  const list = box('parts');
  const parts = row('Parts', list);
  list.onchange = (): void => {
    const hide = [...list.querySelectorAll('input')].filter(({ checked }) => !checked).map(({ value }) => value);
    change({ hide, only: [] });
  };
  let listed = '';
  store.watch(['subject'], (state) => {
    const { clip, parts: all = [] } = state.subject?.model ?? {};
    poses.line.hidden = !clip;
    parts.hidden = all.length < 2;
    const names = JSON.stringify(all.map(({ name }) => name));
    if (names !== listed) fill(list, ...all.map(({ name }) => partSwitch(name)));
    listed = names;
    // A model that was made before the latest click must not take that click back.
    const isLatest = state.subject?.changes.hide === changesOnShow(state).hide || state.subject?.refusal;
    if (isLatest) for (const [at, input] of list.querySelectorAll('input').entries()) input.checked = all[at].isShown;
  });
  return [poses.line, parts];
}

const partSwitch = (name: string): HTMLElement =>
  element('label', { title: name }, element('input', { type: 'checkbox', value: name }), element('span', {}, name));

function samplesOf(state: ModelState): number {
  return changesOnShow(state).samples ?? state.subject?.model.tuning?.samples ?? DEFAULT_SAMPLES;
}
