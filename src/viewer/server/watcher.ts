import {
  type Dependencies,
  type DigestCache,
  FileStateReader,
  type Recorder,
  type RecordingOptions,
  record,
} from '../../node/disk/dependencies.js';
import { type DiskLookup, diskLookup } from '../../node/disk/disk-lookup.js';

/** What was asked of the disk for one topic: on this thread, and on others. */
interface Asked {
  recorder: Recorder;
  /** For work that takes nothing from a listing that it has not named. */
  byName: Recorder;
  dependenciesById: Set<Dependencies>;
}

/** Notes what is asked of the disk under topics, such as a model's id, and finds the topics whose answers have changed. */
export class Watcher {
  private readonly topics = new Map<string, Asked>();
  private readonly digests: DigestCache = new Map();
  private disk = diskLookup();

  /** A lookup whose every use counts for `topic`. */
  lookupFor(topic: string, options?: RecordingOptions): DiskLookup {
    const { recorder, byName } = this.askedFor(topic);
    return { ...this.disk, ...(options?.byNameAlone ? byName : recorder).lookup };
  }

  /** Counts what another thread has asked for `topic`. */
  follow(topic: string, dependencies: Dependencies): void {
    this.askedFor(topic).dependenciesById.add(dependencies);
  }

  /** The topics that have changed since the last call. Each of them starts afresh. */
  changes(): string[] {
    const disk = diskLookup();
    const fileStates = new FileStateReader(disk, this.digests);
    const holds = ({ recorder, byName, dependenciesById }: Asked): boolean =>
      [recorder.dependencies(), byName.dependencies({ byNameAlone: true }), ...dependenciesById].every((dependencies) =>
        fileStates.confirms(dependencies),
      );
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
      recorder: record(this.disk, new FileStateReader(this.disk, this.digests)),
      byName: record(this.disk, new FileStateReader(this.disk, this.digests)),
      dependenciesById: new Set(),
    };
    this.topics.set(topic, asked);
    return asked;
  }
}
