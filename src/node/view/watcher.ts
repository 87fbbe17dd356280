// Which files have changed. It asks and does not listen, as that works alike on every system and on network drives.

import type { DiskLookup } from '../disk-lookup.js';
import { statOf } from '../file-tree.js';

/** Keeps files and folders under topics, such as the id of the model that is made from them. */
export class Watcher {
  private readonly watched = new Map<string, { stamp: string; topics: Set<string> }>();

  /** Counts a change to the file or folder on disk at `path` as a change to `topic`. */
  add(path: string, topic: string): void {
    const file = this.watched.get(path) ?? { stamp: stampOf(path), topics: new Set() };
    this.watched.set(path, file);
    file.topics.add(topic);
  }

  /** A lookup that adds each file that it reads to `topic`, and each folder that it lists if `isWatched` says so. */
  through(lookup: DiskLookup, topic: string, isWatched: (folder: string) => boolean = () => false): DiskLookup {
    const add = (path: string): void => this.add(lookup.archiveAround(path) ?? lookup.find(path) ?? path, topic);
    return {
      ...lookup,
      read(path) {
        add(path);
        return lookup.read(path);
      },
      list(folder) {
        if (isWatched(folder)) add(folder);
        return lookup.list(folder);
      },
    };
  }

  /** The topics whose files have changed since the last call. */
  changes(): Set<string> {
    const topics = new Set<string>();
    for (const [path, file] of this.watched) {
      const stamp = stampOf(path);
      if (stamp !== file.stamp) for (const topic of file.topics) topics.add(topic);
      file.stamp = stamp;
    }
    return topics;
  }
}

function stampOf(path: string): string {
  const stats = statOf(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}
