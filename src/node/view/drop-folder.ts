import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { safePath } from '../../core/file-names.js';
import { joinPath } from '../../core/paths.js';
import type { SentFile } from '../../mod/preview/protocol.js';
import { realPath } from '../output-guard.js';
import { onDisk } from '../system-errors.js';
import { absolutePath, isWithin } from '../user-paths.js';
import { writeFiles } from '../write-files.js';

/**
 * A temporary folder for the files that are dropped on the page, which goes when the command ends. All drops share it,
 * so a skin may follow its mesh.
 */
export class DropFolder {
  private folder: string | undefined;

  /** Whether `path` is a dropped file. */
  holds(path: string): boolean {
    return this.folder !== undefined && isWithin(path, this.folder);
  }

  /** Stores files, and gives the paths of the files and folders at their top. */
  add(files: readonly SentFile[]): string[] {
    this.folder ??= temporaryFolder();
    const { folder } = this;
    const names = files.map(({ name }) => safePath(name));
    writeFiles(files.map(({ bytes }, i) => ({ path: joinPath(folder, names[i]), bytes })));
    return [...new Set(names.map((name) => joinPath(folder, name.split('/')[0])))];
  }
}

function temporaryFolder(): string {
  const start = joinPath(realPath(absolutePath(tmpdir())), 'voxtool-view-');
  const folder = absolutePath(onDisk('write', start, () => mkdtempSync(start)));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
