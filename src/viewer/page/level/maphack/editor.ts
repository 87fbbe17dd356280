import { type ErrorData, errorData } from '../../../../core/errors.js';
import { sameNumbers } from '../../../../core/lists.js';
import { baseName } from '../../../../core/paths.js';
import { type Maphack, readMhk, spriteHacks } from '../../../../formats/game/mhk.js';
import { editMhk, type HackChanges } from '../../../../formats/game/mhk-edit.js';
import type { MaphackFacts, SpriteHack, VoxelWord } from '../../../../ports/maphacks.js';
import { LARGEST_HACK } from '../../../../ports/maphacks.js';
import { type MaphackRequest, maphacksIn, type OpenMaphack } from '../../../shared/maphack.js';
import { get, post } from '../../api.js';
import type { Host } from '../../host.js';
import { download } from '../../shell/dom.js';
import { confirmed, toast, toastError } from '../../shell/messages.js';
import { Store } from '../../store.js';
import type { LevelStore } from '../state.js';

/** A value that a sprite had. */
interface Step {
  sprite: number;
  word: VoxelWord;
  value: number;
}

/** The level's maphack, as it is and as it would be saved. */
interface MaphackState {
  file?: OpenMaphack;
  problem?: ErrorData;
  /** How the chosen port reads it, if at all. */
  port?: MaphackFacts;
  draft?: { bytes: Uint8Array; maphack: Maphack };
  isUnsaved: boolean;
  undo: Step[];
  redo: Step[];
}

/** Changes, undoes and saves the level's maphack. What is drawn is read from the very text that would be saved. */
export class MaphackEditor {
  readonly store = new Store<MaphackState>({ isUnsaved: false, undo: [], redo: [] });
  private readonly level: LevelStore;
  private readonly host: Host;
  private changes: HackChanges = new Map();
  /** That of the file to which the first of the changes was made. */
  private checksum?: number;
  private requests = 0;
  /** The latest save. Each waits for the one before, which it would otherwise take for a change by someone else. */
  private saving = Promise.resolve();

  constructor(level: LevelStore, host: Host) {
    this.level = level;
    this.host = host;
    const load = (): void => void host.stage.during(() => this.load());
    level.watch(['assets'], load);
    host.page.watch(['catalogue', 'port'], load);
    addEventListener('beforeunload', (event) => {
      if (this.store.state.isUnsaved) event.preventDefault();
    });
  }

  /** What the maphack says of the picked sprite, if there is one and the port would show it. */
  get current(): SpriteHack | undefined {
    const { picked } = this.level.state;
    return picked === undefined || !this.store.state.port ? undefined : this.hackOf(picked);
  }

  /** Gives the picked sprite a value, and says whether it changed. A change that continues the last is undone with it. */
  set(word: VoxelWord, value: number, { continues = false } = {}): boolean {
    const { picked: sprite } = this.level.state;
    const isSound = Number.isInteger(value) && Math.abs(value) <= LARGEST_HACK[word];
    const before = sprite !== undefined && this.current && isSound && this.apply({ sprite, word, value });
    if (!before || before.value === value) return false;
    const { undo } = this.store.state;
    this.store.set({ undo: continues ? undo : [...undo, before], redo: [] });
    return true;
  }

  /** Adds to a value of the picked sprite. An angle stays within half a turn. */
  nudge(word: VoxelWord, step: number, options?: { continues: boolean }): void {
    const value = (this.current?.[word] ?? 0) + step;
    this.set(word, word === 'angoff' ? 1024 - ((1024 - value) & 2047) : value, options);
  }

  /** Goes one change back or forward, even past a save, and picks the sprite that it was for. */
  step(way: 'undo' | 'redo'): void {
    const { state } = this.store;
    const [step, other] = [state[way].at(-1), way === 'undo' ? 'redo' : 'undo'] as const;
    const before = step && state.port && this.apply(step);
    if (!before) return;
    this.store.set({ [way]: state[way].slice(0, -1), [other]: [...state[other], before] });
    this.level.set({ picked: before.sprite, mark: 'picked' });
  }

  /** Writes the changes into the mod or, if that cannot be changed, downloads a copy that has them. */
  save(): void {
    this.saving = this.saving.then(() => this.write()).catch(toastError);
  }

  private async write(): Promise<void> {
    const { file, draft, port, isUnsaved } = this.store.state;
    if (!file || !draft || !port || !isUnsaved) return;
    if (file.readOnly) return download(baseName(file.name), draft.bytes);

    const { changes } = this;
    const { page, stage } = this.host;
    const send = (checksum?: number): Promise<OpenMaphack | null> => {
      const request: MaphackRequest = { port: page.state.port, changes, checksum };
      return stage.during(() => post('maphack', page.state.catalogue.token, request));
    };
    const title = `${baseName(file.name)} or its map has changed on disk`;
    const question = 'That happened after you began to edit. Put your changes into the maphack as it is now?';
    const saved =
      (await send(this.checksum)) ?? ((await confirmed(title, question, 'Save the changes')) && (await send()));
    if (!saved) return;
    this.requests++;
    this.checksum = saved.checksum;
    this.show(saved, this.changes === changes ? new Map() : this.changes);
    toast(`Saved ${[baseName(saved.name), ...file.alsoChanges].join(', ')}.`);
  }

  private hackOf(sprite: number): SpriteHack | undefined {
    const { draft } = this.store.state;
    return draft && (spriteHacks(draft.maphack).get(sprite) ?? {});
  }

  /** Gives the step that leads back, unless the file cannot take this one. */
  private apply({ sprite, word, value }: Step): Step | undefined {
    const { file, isUnsaved } = this.store.state;
    if (!file) return undefined;
    const before = { sprite, word, value: this.hackOf(sprite)?.[word] ?? 0 };
    if (!isUnsaved) [this.checksum, this.changes] = [file.checksum, new Map()];
    try {
      this.show(file, new Map(this.changes).set(sprite, { ...this.changes.get(sprite), [word]: value }));
      return before;
    } catch (error) {
      return void toast({ ...errorData(error), file: file.name });
    }
  }

  private async load(): Promise<void> {
    const { assets } = this.level.state;
    if (assets?.kind !== 'map' || assets.isSample) return;
    const request = ++this.requests;
    try {
      const file = await get<OpenMaphack>('maphack', { port: this.host.page.state.port });
      if (request === this.requests) this.show(file, this.store.state.isUnsaved ? this.changes : new Map());
    } catch (error) {
      if (request === this.requests) this.store.set({ problem: errorData(error) });
    }
  }

  private show(file: OpenMaphack, changes: HackChanges): void {
    const bytes = changes.size > 0 ? editMhk(file.bytes, changes) : file.bytes;
    const [maphack, port] = [readMhk(bytes), maphacksIn(this.host.page.state.port, file.game)];
    this.changes = changes;
    // A port that loads none gets an empty file, against which nothing can be told of the changes.
    const isUnsaved = port ? !sameNumbers(bytes, file.bytes) : this.store.state.isUnsaved;
    this.store.set({ file, port, draft: { bytes, maphack }, isUnsaved, problem: undefined });
    const hacks = port && (isUnsaved || !file.isIdle) ? spriteHacks(maphack, port) : undefined;
    if (JSON.stringify([...(hacks ?? [])]) !== JSON.stringify([...(this.level.state.hacks ?? [])]))
      this.level.set({ hacks });
  }
}
