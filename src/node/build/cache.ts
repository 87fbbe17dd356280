// Results of earlier builds, one file each. Nothing depends on them: one that is damaged or gone is made again.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { joinPath } from '../../core/paths.js';
import { type DigestCache, digestOf } from '../disk/dependencies.js';

/** The folder beside a project file that holds its cache. */
const CACHE_FOLDER = '.voxtool';

const DIGESTS_KEY = 'file digests';
const DIGEST_LENGTH = 40;
const ENTRY_NAME = /^[\da-f]{40}\.cache$/;

/** A value, and a fingerprint of it that others can put into their own keys. */
export interface Cached<T> {
  value: T;
  digest: string;
}

/** A store of plain data by key. Each file is a digest and then the data that it is the digest of. */
export class BuildCache {
  private readonly used = new Set<string>();
  private readonly folder: string;
  private isWritable: boolean;
  private hasFolder: boolean;

  constructor(projectFolder: string, { isWritable }: { isWritable: boolean }) {
    this.folder = joinPath(projectFolder, CACHE_FOLDER);
    this.isWritable = isWritable;
    this.hasFolder = existsSync(this.folder);
  }

  /** What was put under `key`, if it is still whole. */
  get<T>(key: string): Cached<T> | undefined {
    if (!this.hasFolder) return undefined;
    try {
      const bytes = readFileSync(this.pathOf(key));
      const [digest, data] = [bytes.toString('latin1', 0, DIGEST_LENGTH), bytes.subarray(DIGEST_LENGTH)];
      const [storedKey, value] = digestOf(data) === digest ? deserialize(data) : [];
      return storedKey === key ? { value, digest } : undefined;
    } catch {
      return undefined;
    }
  }

  /** Keeps `value` if the disk allows. A build must not fail for want of a cache. */
  put<T>(key: string, value: T): Cached<T> {
    const data = serialize([key, value]);
    const digest = digestOf(data);
    try {
      if (this.isWritable) {
        if (!this.hasFolder) this.makeFolder();
        writeFileSync(this.pathOf(key), Buffer.concat([Buffer.from(digest), data]));
      }
    } catch {
      this.isWritable = existsSync(this.folder);
    }
    return { value, digest };
  }

  /** The digests of the files that earlier builds read. */
  fileDigests(): DigestCache {
    return this.get<DigestCache>(DIGESTS_KEY)?.value ?? new Map();
  }

  putFileDigests(digests: DigestCache): void {
    this.put(DIGESTS_KEY, digests);
  }

  /** Drops the entries that were not asked for since this object was made. */
  sweep(): void {
    try {
      const stale = readdirSync(this.folder).filter((name) => ENTRY_NAME.test(name) && !this.used.has(name));
      if (this.isWritable) for (const name of stale) rmSync(joinPath(this.folder, name));
    } catch {
      // They only take up room.
    }
  }

  private makeFolder(): void {
    if (mkdirSync(this.folder, { recursive: true })) writeFileSync(joinPath(this.folder, '.gitignore'), '*\n');
    this.hasFolder = true;
  }

  private pathOf(key: string): string {
    const name = `${digestOf(key)}.cache`;
    this.used.add(name);
    return `${this.folder}/${name}`;
  }
}
