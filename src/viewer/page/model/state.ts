// The model view's state. Controls set the switches, `loading.ts` sets what is loaded, and the rest only watches.

import type { Remark } from '../../../core/errors.js';
import { add, subtract, type Vec3 } from '../../../core/vec.js';
import type { IndexedModel } from '../../../core/voxel-model.js';
import type { Port } from '../../../ports/index.js';
import type { ModelEntry, ModelQuery, SourceMesh } from '../../shared/protocol.js';
import { queryOfTuning, type Tuning } from '../../shared/tuning.js';
import type { LoadedModel } from '../models.js';
import { type FocusState, USUAL_BLUR } from '../shell/focus-dock.js';
import type { Store } from '../store.js';

/** What the Convert panel has changed of a mesh's options. `palette` is an id, or '' for the one that it was opened with. */
export type Changes = Tuning & { palette?: string };

/** The model on show, with whatever stands beside it. */
export interface Subject {
  entry: ModelEntry;
  /** The port that it was loaded for. Each may get another model of one source. */
  port: Port;
  /** The name of the animation that was asked for, or ''. */
  animation: string;
  model: LoadedModel;
  /** Those that the model was made with. */
  changes: Changes;
  /** Why it could not be made with the latest ones. */
  refusal?: Remark;
  /** The same model, matched to the palette that it is compared in. */
  matched?: LoadedModel;
  source?: SourceMesh;
  /** Another model, to judge a mesh's size and tone by. */
  neighbour?: { entry: ModelEntry; model: LoadedModel };
}

/** A voxel under the pointer. */
export interface Pointed {
  /** The figure that it belongs to. */
  figure: 'model' | 'matched';
  /** In the mip that is showing. */
  position: Vec3;
  index: number;
  /** As `#rrggbb`, at full brightness. */
  colour: string;
}

/** All that decides what the model view shows. */
export interface ModelState extends FocusState {
  subject?: Subject;
  /** Why there is no subject. */
  problem?: Remark;
  /** The first frame's pivot, while it differs from the file's. The other frames' move by as much. */
  pivot?: Vec3;
  pointed?: Pointed;
  changesById: Readonly<Record<string, Changes | undefined>>;
  /** The id of the model that stands beside a mesh, or '' for none. */
  neighbour: string;
  shade: number;
  mip: number;
  /** Voxels are as wide as tall, and not 4/5 of that. */
  hasCubes: boolean;
  isStudio: boolean;
  isOrthographic: boolean;
  isCentred: boolean;
  showsHandles: boolean;
  showsSource: boolean;
  /** Whether a sculpted model has its picture beside it. */
  showsPicture: boolean;
  sprite: 'off' | 'beside' | 'over';
  /** The id of the palette to compare in, or '' for none. */
  palette: string;
  comparison: 'before' | 'after' | 'both';
  /** The name of the animation, or '' for the model as it is. */
  animation: string;
  frame: number;
  isPlaying: boolean;
}

/** The store of the model view. */
export type ModelStore = Store<ModelState>;

/** The model as the game shows it, and nothing else. */
export const PLAIN_STATE: ModelState = {
  changesById: {},
  neighbour: '',
  shade: 0,
  mip: 0,
  hasCubes: false,
  isStudio: false,
  blur: USUAL_BLUR,
  isOrthographic: false,
  isCentred: false,
  showsHandles: false,
  showsSource: false,
  showsPicture: false,
  sprite: 'off',
  palette: '',
  comparison: 'both',
  animation: '',
  frame: 0,
  isPlaying: false,
};

/** The frame of `model` that is showing. */
export function frameOf({ frames }: LoadedModel, { frame }: Pick<ModelState, 'frame'>): LoadedModel['frames'][number] {
  return frames[frame % frames.length];
}

/** The number of the mip that is showing. A model may have fewer than the one before. */
export function mipOf(model: LoadedModel, state: Pick<ModelState, 'frame' | 'mip'>): number {
  return Math.min(state.mip, frameOf(model, state).mips.length - 1);
}

/** The largest mip of the frame that is showing, with the pivot as it has been edited. */
export function editedModel(model: LoadedModel, state: Pick<ModelState, 'frame' | 'pivot'>): IndexedModel {
  const [{ model: top }] = frameOf(model, state).mips;
  const first = model.frames[0].mips[0].model;
  return state.pivot ? { ...top, pivot: add(state.pivot, subtract(top.pivot, first.pivot)) } : top;
}

/** The model in the other palette, while that is on show. */
export function matchedOnShow({ subject, comparison }: ModelState): LoadedModel | undefined {
  return comparison === 'before' ? undefined : subject?.matched;
}

/** What asks the server for a subject's model. */
export function queryOf({ entry, port, animation, changes }: Omit<Subject, 'model'>): ModelQuery {
  const palette = changes.palette || undefined;
  return { id: entry.id, port, animation: animation || undefined, palette, ...queryOfTuning(changes) };
}

/** The same for a copy, which has the other palette while that is on show. */
export function queryOfCopy(subject: Subject, state: ModelState): ModelQuery {
  return { ...queryOf(subject), ...(matchedOnShow(state) && { palette: state.palette }) };
}

/** The model whose pivot the controls show and change, which is the first frame. */
export function modelInEdit({ model }: Subject, pivot?: Vec3): IndexedModel {
  return editedModel(model, { frame: 0, pivot });
}

/** What the Convert panel has changed of the model on show, which its picture may not yet have. */
export function changesOnShow({ subject, changesById }: ModelState): Changes {
  return (subject && changesById[subject.entry.id]) ?? {};
}
