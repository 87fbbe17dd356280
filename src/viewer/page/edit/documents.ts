// Which document the Edit tab shows, and telling the rest of the page of unsaved work.

import { errorData, type Remark } from '../../../core/errors.js';
import { samePalette } from '../../../core/palette.js';
import { PORT_FACTS, targetOfPort } from '../../../ports/index.js';
import { type EditQuery, type EditSource, NEW_MODEL } from '../../shared/edit.js';
import { get } from '../api.js';
import type { Host } from '../host.js';
import { latestOnly } from '../latest.js';
import { selectedEntry } from '../shell/selection.js';
import { EditDocument } from './document.js';
import { keepDraft } from './drafts.js';
import { type EditStore, revise } from './state.js';

/** Opens the selected model. One without unsaved work follows its file and the Convert panel. */
export class Documents {
  private readonly host: Host;
  private readonly store: EditStore;
  /** By id: those that have something to save, to undo or to redo. */
  private readonly edited: Map<string, EditDocument>;
  private readonly request = latestOnly(
    () => this.load().catch(errorData),
    (outcome) => this.show(outcome),
  );
  private showsNew: boolean;
  /** It rises when a document must be loaded anew though nothing else has changed. */
  private discards = 0;

  constructor(host: Host, store: EditStore) {
    const { page } = host;
    this.host = host;
    this.store = store;
    this.edited = new Map(page.state.edits);
    page.watch(['selected'], () => {
      this.showsNew = false;
    });
    this.showsNew = this.edited.has(NEW_MODEL) && new URLSearchParams(location.search).has(NEW_MODEL);
    page.watch(['view', 'selected', 'catalogue', 'port', 'shown'], () => this.update());
    store.watch(['paletteById'], () => this.update());
    page.watch(['view'], () => this.noteInAddress());
  }

  /** Whether a new model waits to be saved. */
  get hasUnsavedNew(): boolean {
    return this.edited.get(NEW_MODEL)?.isUnsaved ?? false;
  }

  /** Shows a new model, or without a `source` the one that waits. */
  showNew(source?: EditSource): void {
    if (source) this.edited.set(NEW_MODEL, new EditDocument(NEW_MODEL, source));
    this.showsNew = true;
    this.discards++;
    this.update();
  }

  /** Goes back from a new model to the one that is selected in the list. */
  showSelected(): void {
    this.showsNew = false;
    this.update();
  }

  /** To be called after each change to a document's cells or file. */
  changed(document: EditDocument): void {
    document.revise();
    this.edited.set(document.id, document);
    this.keep(document.file.key, document.isUnsaved ? document : undefined);
  }

  /** Forgets a document, with all its unsaved work. */
  forget(document: EditDocument): void {
    this.edited.delete(document.id);
    this.keep(document.file.key);
  }

  /** Forgets a document, and shows its file as that is now. */
  discard(document: EditDocument): void {
    this.forget(document);
    this.store.set({ document: undefined });
    this.discards++;
    this.showSelected();
  }

  private keep(key: string, document?: EditDocument): void {
    const { page, stage } = this.host;
    page.set({ edits: new Map([...this.edited].filter(([, each]) => each.isUnsaved)) });
    revise(this.store);
    void stage.during(() => keepDraft(key, document?.draft()), { changesPicture: false });
  }

  private query(): EditQuery {
    const { selected = '', shown, port } = this.host.page.state;
    const palette = this.store.state.paletteById[selected];
    return { frame: '0', ...(shown?.id === selected && shown), ...(palette && { palette }), id: selected, port };
  }

  private update(): void {
    const { page, stage } = this.host;
    if (page.state.view !== 'edit') return;
    const parts = Object.entries(this.query()).filter(([, value]) => value !== undefined);
    const wanted = [parts.sort(), selectedEntry(page.state)?.revision, this.showsNew, this.discards];
    void stage.during(() => this.request(JSON.stringify(wanted)));
  }

  private async load(): Promise<EditDocument | Remark> {
    const { page } = this.host;
    const query = this.query();
    const id = this.showsNew ? NEW_MODEL : query.id;
    const known = (): EditDocument | undefined =>
      this.edited.get(id) ?? (this.store.state.document?.id === id ? this.store.state.document : undefined);
    const before = known();
    if (before && id === NEW_MODEL) return before;
    if (page.state.selected === undefined) return { file: 'Nothing to edit', message: 'no model is open' };

    const fileBefore = before?.file;
    // Unsaved work stays on show whatever becomes of its file.
    const source = await get<EditSource>('edit', query).catch((error) => {
      if (!known()?.isUnsaved) throw error;
    });
    const now = known();
    // An answer that a save has overtaken tells of the file before that.
    if (!source || (now && now === before && now.file.checksum !== fileBefore?.checksum)) return now as EditDocument;
    const isSame = now?.file.checksum === source.file.checksum && isSameLook(now.source, source);
    if (!now || !(isSame || now.isUnsaved || now.isSaving)) {
      this.edited.delete(id);
      return new EditDocument(id, source);
    }
    now.file = { ...source.file, checksum: now.file.checksum };
    return now;
  }

  private show(outcome: EditDocument | Remark): void {
    const document = outcome instanceof EditDocument ? outcome : undefined;
    if (document) document.buffer.limit = PORT_FACTS[targetOfPort(this.host.page.state.port)].maxSize;
    revise(this.store, { document, problem: outcome instanceof EditDocument ? undefined : outcome });
    this.noteInAddress();
  }

  /** Loading the page again then comes back to the same tab and model. */
  private noteInAddress(): void {
    const { state } = this.host.page;
    const address = new URLSearchParams(location.search);
    const name = selectedEntry(state)?.name;
    address.set('view', state.view);
    if (name) address.set('model', name);
    if (this.showsNew) address.set(NEW_MODEL, '1');
    else address.delete(NEW_MODEL);
    history.replaceState(null, '', `?${address}`);
  }
}

/** Whether two loadings of one file show the same frame in the same colours. Ports differ in whose palette counts. */
function isSameLook(one: EditSource, other: EditSource): boolean {
  const isStored = !other.file.copy;
  return (isStored || one.frame === other.frame) && samePalette(one.palette, other.palette);
}
