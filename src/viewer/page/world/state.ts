import type { Remark } from '../../../core/errors.js';
import type { ModelEntry } from '../../shared/protocol.js';
import type { FocusState } from '../shell/focus-dock.js';
import type { Store } from '../store.js';
import type { Pose } from './flight.js';
import type { WorldLoader } from './loader.js';

/** All that decides what the World tab shows. */
export interface WorldState extends FocusState {
  subject?: { entry: ModelEntry; loader: WorldLoader };
  /** Why there is no subject. */
  problem?: Remark;
  pose: Pose;
  /** In voxels a second. */
  speed: number;
  isLit: boolean;
  /** Whether a click sets the focus. If not, it gives the view the mouse. */
  isFocusing: boolean;
}

/** The store of the World tab. */
export type WorldStore = Store<WorldState>;
