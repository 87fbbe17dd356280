import { randomUUID } from 'node:crypto';
import { VoxtoolError } from '../../core/errors.js';
import type { Palette } from '../../core/palette.js';
import { baseName, folderOf } from '../../core/paths.js';
import type { Port } from '../../core/placement.js';
import { MESH_FORMATS } from '../../formats/mesh/index.js';
import { type Catalogue, problemOf } from '../../mod/preview/protocol.js';
import { type DiskLookup, diskLookup } from '../disk-lookup.js';
import { findInputs } from '../inputs.js';
import { shownPath } from '../user-paths.js';
import { Watcher } from './watcher.js';

/** What the viewer was started with. Paths are absolute, apart from the operands. */
export interface ViewOptions {
  operands: readonly string[];
  map?: string;
  gameDir?: string;
  palette?: Palette;
  port: Port;
}

/** The models that the viewer has open. */
export class Library {
  readonly token = randomUUID();
  readonly options: ViewOptions;
  private readonly watcher = new Watcher();
  private readonly paths: string[] = [];

  constructor(options: ViewOptions) {
    this.options = options;
  }

  /** A lookup whose files count as the topic's. */
  lookupFor(topic: string): DiskLookup {
    return this.watcher.through(diskLookup(), topic);
  }

  /** The id by which the page can load the model at `path`, whether or not it is in the list. */
  idOf(path: string): string {
    return String(this.paths.includes(path) ? this.paths.indexOf(path) : this.paths.push(path) - 1);
  }

  pathOf(id: string): string {
    const path = this.paths[Number(id)];
    if (path === undefined) throw new VoxtoolError('missing', 'the viewer has no such model');
    return path;
  }

  catalogue(): Catalogue {
    const extensions = ['kvx', 'kv6', 'vox', ...MESH_FORMATS.flatMap((format) => format.extensions)];
    const { inputs, errors } = findInputs(this.options.operands, { what: 'models', extensions }, diskLookup());
    const { map, port } = this.options;
    return {
      token: this.token,
      models: inputs.map(({ path }) => ({
        id: this.idOf(path),
        name: baseName(path),
        folder: shownPath(folderOf(path)),
        revision: 0,
        uses: [],
      })),
      problems: errors.map(problemOf),
      palettes: [],
      port,
      map: map && baseName(map),
      levelRevision: 0,
    };
  }
}
