import {
  type Recorder,
  record,
  type Stamps,
  type Trail,
  type TrailOptions,
  Witness,
} from '../../node/disk/dependencies.js';
import { type DiskLookup, diskLookup } from '../../node/disk/disk-lookup.js';

/** What was asked of the disk for one topic: on this thread, and on others. */
interface Asked {
  recorder: Recorder;
  /** For work that takes nothing from a listing that it has not named. */
  byName: Recorder;
  trails: Set<Trail>;
}

/** Notes what is asked of the disk under topics, such as a model's id, and finds the topics whose answers have changed. */
export class Watcher {
  private readonly topics = new Map<string, Asked>();
  private readonly stamps: Stamps = new Map();
  private disk = diskLookup();

  /** A lookup whose every use counts for `topic`. */
  lookupFor(topic: string, options?: TrailOptions): DiskLookup {
    const { recorder, byName } = this.askedFor(topic);
    return { ...this.disk, ...(options?.byNameAlone ? byName : recorder).lookup };
  }

  /** Counts what another thread has asked for `topic`. */
  follow(topic: string, trail: Trail): void {
    this.askedFor(topic).trails.add(trail);
  }

  /** The topics that have changed since the last call. Each of them starts afresh. */
  changes(): string[] {
    const disk = diskLookup();
    const witness = new Witness(disk, this.stamps);
    const holds = ({ recorder, byName, trails }: Asked): boolean =>
      [recorder.trail(), byName.trail({ byNameAlone: true }), ...trails].every((trail) => witness.confirms(trail));
    const changed = [...this.topics].flatMap(([topic, asked]) => (holds(asked) ? [] : topic));
    for (const topic of changed) this.topics.delete(topic);
    if (changed.length > 0) this.disk = disk;
    return changed;
  }

  /** Starts a topic afresh, on the disk as it is now. */
  forget(topic: string): void {
    this.topics.delete(topic);
    this.disk = diskLookup();
  }

  private askedFor(topic: string): Asked {
    const asked = this.topics.get(topic) ?? {
      recorder: record(this.disk, new Witness(this.disk, this.stamps)),
      byName: record(this.disk, new Witness(this.disk, this.stamps)),
      trails: new Set(),
    };
    this.topics.set(topic, asked);
    return asked;
  }
}
