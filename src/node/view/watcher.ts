import { type DiskLookup, diskLookup } from '../disk-lookup.js';
import { type Recorder, record, type Stamps, Witness } from '../trail.js';

/** Notes what is asked of the disk under topics, such as a model's id, and finds the topics whose answers have changed. */
export class Watcher {
  private readonly recorders = new Map<string, Recorder>();
  private readonly stamps: Stamps = new Map();
  private disk = diskLookup();

  /** A lookup whose every use counts for `topic`. */
  lookupFor(topic: string): DiskLookup {
    const recorder = this.recorders.get(topic) ?? record(this.disk, new Witness(this.disk, this.stamps));
    this.recorders.set(topic, recorder);
    return { ...this.disk, ...recorder.lookup };
  }

  /** The topics that have changed since the last call. Each of them starts afresh. */
  changes(): string[] {
    const disk = diskLookup();
    const witness = new Witness(disk, this.stamps);
    const changed = [...this.recorders].flatMap(([topic, { trail }]) => (witness.confirms(trail()) ? [] : topic));
    for (const topic of changed) this.recorders.delete(topic);
    if (changed.length > 0) this.disk = disk;
    return changed;
  }

  /** Starts a topic afresh, on the disk as it is now. */
  forget(topic: string): void {
    this.recorders.delete(topic);
    this.disk = diskLookup();
  }
}
