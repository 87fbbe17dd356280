import { sameNumbers } from '../../../core/lists.js';
import type { Vec3 } from '../../../core/vec.js';
import { changedPivot, type PivotChange } from '../../../operations/pivot.js';
import type { PivotRequest, SentFile } from '../../shared/protocol.js';
import { post } from '../api.js';
import type { Host } from '../host.js';
import { download } from '../shell/dom.js';
import { confirmed, toast, toastError } from '../shell/messages.js';
import { type ModelStore, modelInEdit, queryOfCopy, type Subject } from './state.js';

/** A pivot on its way into a file. */
interface Saved {
  pivot: Vec3;
  /** The checksum of the model that was loaded at the time. */
  over: number;
  isWritten: boolean;
}

/** What has been done to one model's pivot. It is kept while other models are looked at. */
interface Edit {
  /** The model's. */
  id: string;
  /** The pivot, while it differs from the file's. */
  pivot?: Vec3;
  /** The file that it is a change to. */
  checksum?: number;
  /** The pivot that was last sent to be written. It stands in for the file's until the file has been loaded again. */
  saved?: Saved;
  undo: Vec3[];
  redo: Vec3[];
}

const storedPivot = (subject: Subject): Vec3 => modelInEdit(subject).pivot;

/** The parts of a split model have no rate. Their pivots are what joins them. */
const isSplit = ({ model }: Subject): boolean => model.frames.length > 1 && model.rate === undefined;

/** Whether an edit holds a pivot that is not in the file. */
export const isUnsaved = ({ pivot, saved }: Edit): boolean =>
  pivot !== undefined && !(saved && sameNumbers(pivot, saved.pivot));

/** Changes, undoes and saves the pivot of the model on show. It alone sets the state's `pivot`. */
export class PivotEditor {
  private readonly edits = new Map<string, Edit>();
  /** The latest save. Each waits for the one before, which it would otherwise take for a change by someone else. */
  private saving = Promise.resolve();
  private readonly host: Host;
  private readonly store: ModelStore;

  constructor(host: Host, store: ModelStore) {
    this.host = host;
    this.store = store;
    store.watch(['subject'], () => this.settle());
  }

  /** The model on show and its edit, unless there is none or it is split. */
  get current(): { subject: Subject; edit: Edit } | undefined {
    const { subject } = this.store.state;
    if (!subject || isSplit(subject)) return undefined;
    const { resize, ownTable, tuning } = subject.model;
    // An animation, another size and a model that is made for one port have boxes of their own, in which other pivots mean nothing.
    const key = [subject.entry.id, subject.animation, resize, ownTable, tuning?.size].join();
    const edit = this.edits.get(key) ?? { id: subject.entry.id, undo: [], redo: [] };
    this.edits.set(key, edit);
    return { subject, edit };
  }

  /** Moves the pivot, and says whether it moved. A change that continues the last one is undone with it. */
  change(change: PivotChange, { continues = false } = {}): boolean {
    const { subject, edit } = this.current ?? {};
    if (!subject || !edit) return false;
    const model = modelInEdit(subject, edit.pivot);
    const pivot = changedPivot(model, change);
    if (sameNumbers(pivot, model.pivot)) return false;
    if (!continues) edit.undo.push(model.pivot);
    edit.redo = [];
    this.moveTo(pivot, subject, edit);
    return true;
  }

  /** Undoes the last change as if it had never been made. */
  takeBack(): void {
    const { subject, edit } = this.current ?? {};
    const pivot = edit?.undo.pop();
    if (subject && edit && pivot) this.moveTo(pivot, subject, edit);
  }

  /** Goes one change back or forward, even past a save. */
  step(way: 'undo' | 'redo'): void {
    const { subject, edit } = this.current ?? {};
    const pivot = edit?.[way].pop();
    if (!subject || !edit || !pivot) return;
    edit[way === 'undo' ? 'redo' : 'undo'].push(edit.pivot ?? storedPivot(subject));
    this.moveTo(pivot, subject, edit);
  }

  /** Writes the pivot into the files or, if they cannot be changed, downloads a copy that has it. */
  save(): void {
    const { subject, edit } = this.current ?? {};
    if (!subject || !edit) return;
    const { state } = this.store;
    const pivot = edit.pivot ?? storedPivot(subject);
    const isCopy = subject.model.readOnly !== undefined;
    if (!isCopy && !isUnsaved(edit)) return;
    const write = isCopy
      ? (): Promise<void> => this.saveCopy(subject, { ...queryOfCopy(subject, state), pivot })
      : this.startSaving(subject, edit, pivot);
    this.saving = this.saving.then(write).catch(toastError);
  }

  /** Counts `pivot` as saved from this moment, and gives the function that writes it. If that fails, it is unsaved again. */
  private startSaving(subject: Subject, edit: Edit, pivot: Vec3): () => Promise<void> {
    const [before, saved] = [edit.saved, { pivot, over: subject.model.checksum, isWritten: false }];
    edit.saved = saved;
    this.publish();
    return async () => {
      try {
        saved.isWritten = await this.saveInPlace(subject, edit, pivot);
      } finally {
        if (!saved.isWritten && edit.saved === saved) edit.saved = before?.isWritten ? before : undefined;
        this.settle();
      }
    };
  }

  /** Says whether it was written. */
  private async saveInPlace(subject: Subject, edit: Edit, pivot: Vec3): Promise<boolean> {
    const name = subject.model.frames.length > 1 ? subject.animation : subject.entry.name;
    const write = (checksum?: number): Promise<number | null> => this.post('pivot', subject, { pivot, checksum });
    let checksum = await write(edit.checksum);
    if (checksum === null) {
      const question = 'That happened after you began to move the pivot. Put your pivot into the newer model?';
      if (!(await confirmed(`${name} has changed on disk`, question, 'Save the pivot'))) return false;
      checksum = await write();
    }
    edit.checksum = checksum ?? undefined;
    toast(`Saved the pivot of ${name}.`);
    return true;
  }

  private async saveCopy(subject: Subject, change: Omit<PivotRequest, 'id'>): Promise<void> {
    const { name, bytes } = await this.post<SentFile>('copy', subject, change);
    download(name, bytes);
  }

  private post<T>(route: string, { entry, port, animation }: Subject, change: Omit<PivotRequest, 'id'>): Promise<T> {
    const { catalogue } = this.host.page.state;
    const request: PivotRequest = { id: entry.id, port, animation, ...change };
    return this.host.stage.during(() => post(route, catalogue.token, request));
  }

  private moveTo(pivot: Vec3, subject: Subject, edit: Edit): void {
    if (!edit.pivot) edit.checksum = subject.model.checksum;
    edit.pivot = pivot;
    this.settle();
  }

  /** Lets go of what the loaded file has caught up with. */
  private settle(): void {
    const { subject, edit } = this.current ?? {};
    if (subject && edit) {
      const { checksum } = subject.model;
      if (edit.saved?.isWritten && (checksum === edit.checksum || checksum !== edit.saved.over)) {
        if (!isUnsaved(edit)) edit.pivot = undefined;
        edit.saved = undefined;
      }
      if (edit.pivot && !edit.saved && sameNumbers(edit.pivot, storedPivot(subject))) edit.pivot = undefined;
    }
    this.publish();
  }

  private publish(): void {
    const unsaved = [...this.edits.values()].filter(isUnsaved).map(({ id }) => id);
    this.store.set({ pivot: this.current?.edit.pivot });
    this.host.page.set({ unsaved: new Set(unsaved) });
  }
}
