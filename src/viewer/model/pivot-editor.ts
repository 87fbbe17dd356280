import type { Vec3 } from '../../core/vec.js';
import { changedPivot, type PivotChange } from '../../mod/pivot.js';
import { type PivotRequest, problemOf, type SentFile } from '../../mod/preview/protocol.js';
import { order } from '../api.js';
import type { Host } from '../host.js';
import { download } from '../page/dom.js';
import { confirmed, toast } from '../page/messages.js';
import { type ModelStore, modelInEdit, type Subject } from './state.js';

/** What has been done to one model's pivot. It is kept while other models are looked at. */
interface Edit {
  /** The model's. */
  id: string;
  /** The pivot, while it differs from the file's. */
  pivot?: Vec3;
  /** The file that it was a change to. */
  checksum?: number;
  /** The pivot that was last written. It stands in for the file's until the file has been loaded again. */
  saved?: Vec3;
  undo: Vec3[];
  redo: Vec3[];
}

const isSame = (a: Vec3, b: Vec3): boolean => String(a) === String(b);
const storedPivot = (subject: Subject): Vec3 => modelInEdit(subject).pivot;

/** The parts of a split model have no rate. Their pivots are what joins them. */
const isSplit = ({ model }: Subject): boolean => model.frames.length > 1 && model.rate === undefined;

/** Whether an edit holds a pivot that is not in the file. */
export const isUnsaved = ({ pivot, saved }: Edit): boolean => pivot !== undefined && pivot !== saved;

/** Changes, undoes and saves the pivot of the model on show. It alone sets the state's `pivot`. */
export class PivotEditor {
  private readonly edits = new Map<string, Edit>();
  private readonly host: Host;
  private readonly store: ModelStore;

  constructor(host: Host, store: ModelStore) {
    this.host = host;
    this.store = store;
    store.watch(['subject'], () => {
      const { subject, edit } = this.current ?? {};
      if (subject && edit?.pivot && (edit.pivot === edit.saved || isSame(edit.pivot, storedPivot(subject)))) {
        edit.pivot = undefined;
      }
      this.publish();
    });
  }

  /** The model on show and its edit, unless there is none or it is split. */
  get current(): { subject: Subject; edit: Edit } | undefined {
    const { subject } = this.store.state;
    if (!subject || isSplit(subject)) return undefined;
    // An animation, and a model that is resized for DOS, have boxes of their own, in which other pivots mean nothing.
    const key = [subject.entry.id, subject.animation, subject.model.resize].join();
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
    if (isSame(pivot, model.pivot)) return false;
    if (!continues) edit.undo.push(model.pivot);
    edit.redo = [];
    this.moveTo(pivot, subject, edit);
    return true;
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
  async save(): Promise<void> {
    const { subject, edit } = this.current ?? {};
    if (!subject || !edit) return;
    try {
      if (subject.model.readOnly) await this.saveCopy(subject, edit.pivot ?? storedPivot(subject));
      else if (edit.pivot) await this.saveInPlace(subject, edit, edit.pivot);
    } catch (error) {
      toast(problemOf(error));
    }
  }

  private async saveInPlace(subject: Subject, edit: Edit, pivot: Vec3): Promise<void> {
    const name = subject.model.frames.length > 1 ? subject.animation : subject.entry.name;
    const write = (checksum?: number): Promise<number | null> => this.order('pivot', subject, { pivot, checksum });
    let checksum = await write(edit.checksum);
    if (checksum === null) {
      const question = 'That happened after you began to move the pivot. Put your pivot into the newer model?';
      if (!(await confirmed(`${name} has changed on disk`, question, 'Save the pivot'))) return;
      checksum = await write();
    }
    Object.assign(edit, { checksum, saved: pivot });
    this.publish();
    toast(`Saved the pivot of ${name}.`);
  }

  private async saveCopy(subject: Subject, pivot: Vec3): Promise<void> {
    const { name, bytes } = await this.order<SentFile>('copy', subject, { pivot });
    download(name, new Blob([Uint8Array.from(bytes)]));
  }

  private order<T>(route: string, { entry, port, animation }: Subject, change: Omit<PivotRequest, 'id'>): Promise<T> {
    const { catalogue } = this.host.page.state;
    const request: PivotRequest = { id: entry.id, port, animation, ...change };
    return this.host.stage.during(() => order(route, catalogue.token, request));
  }

  private moveTo(pivot: Vec3, subject: Subject, edit: Edit): void {
    if (!edit.pivot) edit.checksum = subject.model.checksum;
    edit.pivot = isSame(pivot, storedPivot(subject)) ? undefined : pivot;
    edit.saved = undefined;
    this.publish();
  }

  private publish(): void {
    const unsaved = [...this.edits.values()].filter(isUnsaved).map(({ id }) => id);
    this.store.set({ pivot: this.current?.edit.pivot });
    this.host.page.set({ unsaved: new Set(unsaved) });
  }
}
