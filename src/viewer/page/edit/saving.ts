// Saving, downloading and beginning a model, with the questions that each may take.

import { inFile } from '../../../core/errors.js';
import { extensionOf } from '../../../core/paths.js';
import { type EditSource, NEW_MODEL, type Saved, type SaveRequest } from '../../shared/edit.js';
import { kvxOfEdit } from '../../shared/edited-model.js';
import { get, post, restartHint } from '../api.js';
import type { Host } from '../host.js';
import { row } from '../shell/controls.js';
import { box, download, element } from '../shell/dom.js';
import { confirmed, sentence, toast, toastError } from '../shell/messages.js';
import { refreshCatalogue } from '../shell/selection.js';
import type { EditDocument } from './document.js';
import type { Documents } from './documents.js';
import { type EditStore, revise } from './state.js';

/** The side of a new model's grid, unless the user types another. */
const NEW_SIDE = '32';

/** What the buttons for files do. Each waits for the one before. */
export class Files {
  private last = Promise.resolve();
  private readonly host: Host;
  private readonly store: EditStore;
  private readonly documents: Documents;

  constructor(host: Host, store: EditStore, documents: Documents) {
    this.host = host;
    this.store = store;
    this.documents = documents;
  }

  /** Writes the document into its file or, if that must not be written, into a copy. */
  save(): void {
    this.inTurn(async (document) => {
      if (!this.host.page.state.isConnected) {
        this.downloadKvx(document);
        toast({ message: 'as voxtool has stopped, the model went to your downloads', hint: restartHint() });
      } else if (document.file.copy) await this.saveCopy(document);
      else if (document.isUnsaved) await this.write(document, { checksum: document.file.checksum });
    });
  }

  /** Gives the KVX to the browser. That needs no server, so it is also the way out when voxtool has stopped. */
  download(): void {
    this.inTurn((document) => this.downloadKvx(document));
  }

  /** Drops the unsaved work, if the user agrees. */
  discard(): void {
    this.inTurn(async (document) => {
      const question = `Your unsaved changes to ${document.file.name} will be lost.`;
      if (!document.isUnsaved || (await confirmed('Discard the changes?', question, 'Discard'))) {
        this.documents.discard(document);
      }
    });
  }

  /** Asks for the size of a new model, and shows it. There is one at a time, until it is saved. */
  async begin(): Promise<void> {
    const { page, stage } = this.host;
    if (this.documents.hasUnsavedNew) {
      toast('Save or discard this new model before you begin another.');
      return this.documents.showNew();
    }
    const side = element('input', { ariaLabel: 'Size', value: NEW_SIDE, inputMode: 'numeric' });
    const tile = element('input', {
      ariaLabel: 'Tile',
      placeholder: "The game's tile to trace, if any",
      inputMode: 'numeric',
    });
    const text = 'It begins as an empty grid, which grows when you build past it.';
    if (!(await confirmed('New model', text, 'Begin', box('fields', row('Size', side), row('Tile', tile))))) return;
    const query = { id: page.state.selected, port: page.state.port, side: side.value.trim(), tile: tile.value.trim() };
    const source = await stage.during(() => get<EditSource>('new', query)).catch(toastError);
    if (source) this.documents.showNew(source);
  }

  private inTurn(work: (document: EditDocument) => void | Promise<void>): void {
    const { document } = this.store.state;
    if (document) this.last = this.last.then(() => work(document)).catch(toastError);
  }

  private downloadKvx(document: EditDocument): void {
    const name = document.file.copy?.name ?? document.file.name;
    const bytes = inFile(name, () => kvxOfEdit(document.model(), this.host.page.state.port));
    download(name, bytes);
  }

  private async saveCopy(document: EditDocument): Promise<void> {
    const { copy, name: sourceName } = document.file;
    if (!copy?.folder) return this.downloadKvx(document);
    const name = element('input', { ariaLabel: 'Name', value: copy.name, required: true, spellcheck: false });
    const joins = element('input', { type: 'checkbox', checked: true });
    const fields = box(
      'fields',
      row('Name', name),
      row('Folder', box('hint', copy.folder)),
      copy.project && element('label', {}, joins, `Use it in ${copy.project} in place of ${sourceName}`),
    );
    if (!(await confirmed('Save as a new file', copy.reason, 'Save', fields))) return;
    const typed = name.value.trim();
    const whole = extensionOf(typed) === 'kvx' ? typed : `${typed}.kvx`;
    await this.write(document, { name: whole, joinsProject: copy.project !== undefined && joins.checked });
  }

  private async write(document: EditDocument, place: Partial<SaveRequest>): Promise<void> {
    const { page, stage } = this.host;
    const { state } = document.history;
    const id = document.id === NEW_MODEL ? page.state.selected : document.id;
    const request: SaveRequest = { id, port: page.state.port, model: document.model(), ...place };
    const send = (replaces: boolean): Promise<boolean> =>
      stage.during(async () => {
        document.isSaving = true;
        try {
          const saved = await post<Saved | null>('edit', page.state.catalogue.token, { ...request, replaces });
          if (saved) await this.afterSave(saved, document, state);
          return saved !== null;
        } finally {
          document.isSaving = false;
        }
      });
    if (await send(false)) return;
    const title = place.name ? `${place.name} is there already` : `${document.file.name} has changed on disk`;
    const cause = place.name ? '' : 'That happened after you began to edit it. ';
    if (await confirmed(title, `${cause}Replace it with your model? It will be kept as a backup.`, 'Replace')) {
      await send(true);
    }
  }

  /** From now on the document belongs to the file that was written. Its history stays. */
  private async afterSave(saved: Saved, document: EditDocument, state: object): Promise<void> {
    const { id, file, backup, review = document.review, notes } = saved;
    const { page } = this.host;
    const isCopy = id !== document.id;
    if (isCopy) this.documents.forget(document);
    Object.assign(document, { id, file, review, saved: state });
    this.documents.changed(document);
    document.isJustSaved = !document.isUnsaved;
    revise(this.store);
    const kept = backup ? [`the old file is kept as ${backup}`] : [];
    toast([`saved ${file.name}`, ...kept, ...notes].map(sentence).join(' '));
    if (!isCopy) return;
    page.set({ selected: id });
    this.documents.showSelected();
    await refreshCatalogue(page);
  }
}
