import { type ArchiveEntry, entryContent } from '../../core/archive.js';
import { asBadInput, blame, VoxtoolError } from '../../core/errors.js';
import { groupBy } from '../../core/lists.js';
import { option } from '../../core/option-names.js';
import { baseName, normalizePath } from '../../core/paths.js';
import { RFF_FLAGS } from '../../formats/archive/rff.js';
import { checkEntry, clashesAmong, type PackFormat, storedName } from './rules.js';
import type { Change, NewFile, PackPlan } from './types.js';

/** An archive while it is being changed. Its entries are copies, which it may change at will. */
export class ArchiveDraft {
  private readonly format: PackFormat;
  private entries: NewFile[];
  private files: NewFile[];
  private readonly changed = new Map<NewFile, Change['action']>();
  private readonly removed: NewFile[] = [];
  private readonly notes: string[] = [];
  private readonly errors: VoxtoolError[] = [];

  constructor(format: PackFormat, existing: readonly ArchiveEntry[], files: readonly NewFile[]) {
    this.format = format;
    this.entries = existing.map((entry) => ({ ...entry }));
    this.files = files.map((file) => ({ ...file, name: storedName(file.name, format) }));
    if (format === 'RFF' || !files.some(({ id }) => id !== undefined)) return;
    this.notes.push(`a ${format} has no ids, so they are left out`);
    for (const file of this.files) file.id = undefined;
  }

  remove(name: string): void {
    const found = this.existing(name, 'remove');
    this.removed.push(...found);
    this.entries = this.entries.filter((entry) => !found.includes(entry));
  }

  rename(from: string, to: string): void {
    const files = this.newFiles(from);
    const isTaken = keyOf(to) !== keyOf(from) && this.entries.some(({ name }) => keyOf(name) === keyOf(to));
    if (files.length === 0 && isTaken) {
      const hint = `Choose another, or free it with ${option('remove', to)}.`;
      this.errors.push(new VoxtoolError('conflict', `the name ${storedName(to, this.format)} is taken`, { hint }));
      return;
    }
    for (const entry of files.length > 0 ? files : this.existing(from, 'rename')) {
      entry.name = storedName(to, this.format);
      if (files.length === 0) this.changed.set(entry, 'renamed');
    }
  }

  giveIds(ids: readonly (readonly [name: string, id: number])[]): void {
    for (const group of groupBy(ids, ([name]) => keyOf(name)).values()) {
      this.storeUnder(group[0][0], [...new Set(group.map(([, id]) => id))]);
    }
  }

  finish(): PackPlan {
    const namesakes = groupBy(this.entries, ({ name }) => keyOf(name));
    for (const group of groupBy(this.files, ({ name }) => keyOf(name)).values()) {
      this.replace(namesakes.get(keyOf(group[0].name)) ?? [], group);
    }
    for (const file of this.files) if (!this.changed.has(file)) this.add(file);
    const changed = new Set(this.entries.filter((entry) => this.changed.has(entry)));
    for (const entry of changed) this.check(entry);
    for (const clash of clashesAmong(this.entries, changed)) this.errors.push(clashError(clash));

    const describe = (action: Change['action'], { name, id }: NewFile): Change => ({ action, name, id });
    const changes = [
      ...this.removed.map((entry) => describe('removed', entry)),
      ...[...changed].map((entry) => describe(this.changed.get(entry) ?? 'added', entry)),
    ];
    const entries = this.entries.map(({ source: _source, ...entry }) => entry);
    return { entries, changes, notes: this.notes, errors: this.errors };
  }

  /** An existing entry gets its ids by being added again. */
  private storeUnder(name: string, ids: readonly number[]): void {
    const files = this.newFiles(name);
    const all = files.length > 0 ? files : this.existing(name, 'give an id to').slice(-1);
    const oneForEachSource = [...new Map(all.map((file) => [file.source ?? file, file])).values()];
    const withIds = oneForEachSource.flatMap((file) => ids.map((id) => ({ ...file, id })));
    this.files = this.files.flatMap((file) => (file === files[0] ? withIds : files.includes(file) ? [] : file));
    if (files.length === 0) this.files.push(...withIds);
  }

  /** Puts `files` in the places of the `old` entries of the same name, as far as it is plain which is which. */
  private replace(old: readonly NewFile[], files: readonly NewFile[]): void {
    for (const file of files) {
      const free = old.filter((entry) => this.changed.get(entry) !== 'replaced');
      const getsNewId = old.length === 1 && !files.some(({ id }) => id === old[0].id);
      for (const entry of free.filter(({ id }) => file.id === undefined || file.id === id || getsNewId)) {
        const { bytes, unloaded, readPacked, source, id = entry.id, flags = 0 } = file;
        if (entry.id !== undefined && id !== entry.id)
          this.notes.push(`${entry.name} had id ${entry.id}, and now has ${id}`);
        const name = storedName(entry.name, this.format);
        Object.assign(entry, { name, bytes, unloaded, readPacked, source, id });
        entry.flags = ((entry.flags ?? 0) | flags) & ~RFF_FLAGS.external;
        this.changed.set(entry, 'replaced').set(file, 'replaced');
      }
    }
  }

  /** BARF ciphers whatever it adds. */
  private add(file: NewFile): void {
    if (this.format === 'RFF') file.flags = (file.flags ?? 0) | RFF_FLAGS.ciphered;
    this.entries.push(file);
    this.changed.set(file, 'added');
  }

  private check(entry: NewFile): void {
    try {
      const note = checkEntry({ ...entry, bytes: entryContent(entry) }, this.format);
      if (note) this.notes.push(note);
    } catch (error) {
      this.errors.push(asBadInput(entry.source === undefined ? error : blame(error, entry.source)));
    }
  }

  /** By their name in the archive, or else by the end of the path that they came from. */
  private newFiles(name: string): NewFile[] {
    const named = this.files.filter((file) => keyOf(file.name) === keyOf(name));
    return named.length > 0 ? named : this.files.filter(({ source = '' }) => keyOf(source).endsWith(`/${keyOf(name)}`));
  }

  private existing(name: string, purpose: string): NewFile[] {
    const found = this.entries.filter((entry) => keyOf(entry.name) === keyOf(name));
    const hint = 'Check the name. "voxtool info" lists an archive.';
    if (found.length === 0)
      this.errors.push(new VoxtoolError('missing', `there is no "${name}" to ${purpose}`, { hint }));
    return found;
  }
}

function clashError({ entry, other, over }: { entry: NewFile; other: NewFile; over: 'name' | 'id' }): VoxtoolError {
  const rival = other.source?.split('/').slice(-2).join('/') ?? `${baseName(other.name)} in the archive`;
  const [what, hint] =
    over === 'id'
      ? [
          `id ${entry.id} of ${entry.name}`,
          `Choose another with ${option('id', 'NAME=N')}, or free it with ${option('remove', 'NAME')}.`,
        ]
      : [`the name ${entry.name}`, `Give one of them another with ${option('rename', 'PATH=NEW')}.`];
  return new VoxtoolError('conflict', `${what} is taken by ${rival}`, { file: entry.source, hint });
}

function keyOf(name: string): string {
  return normalizePath(name).toLowerCase();
}
