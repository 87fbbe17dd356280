import { randomUUID } from 'node:crypto';
import { VoxtoolError } from '../../core/errors.js';
import type { Palette } from '../../core/palette.js';
import { baseName, folderOf } from '../../core/paths.js';
import type { Target } from '../../core/target.js';
import type { Catalogue, ModelEntry } from '../../mod/preview/protocol.js';
import type { ModelSource } from '../../mod/preview/sources.js';
import { toWire } from '../../mod/preview/wire.js';
import { GAME_FACTS } from '../../mod/project/games.js';
import type { ModelOptions } from '../../mod/project/project.js';
import type { DiskLookup } from '../disk-lookup.js';
import { digestOf, type Trail } from '../trail.js';
import { shownPath } from '../user-paths.js';
import { DropFolder } from './drop-folder.js';
import { type Scan, scan } from './scan.js';
import { Watcher } from './watcher.js';

/** What the viewer was started with. */
export interface ViewOptions {
  /** As typed. */
  operands: readonly string[];
  /** As typed. */
  map?: string;
  gameDir?: string;
  /** The palette of `--palette`, or else the game's. */
  palette?: Palette;
  fullbrights?: boolean;
  port: Target;
  /** How meshes are converted. */
  convert?: ModelOptions;
}

/** The topic of whatever decides which models there are. Each model's topic is its id. */
const LIST = 'list';

const LEAST_PAUSE_MS = 250;
/** A look at a large pack takes a while, so it comes less often. */
const PAUSE_PER_LOOK = 10;

/** The models and palettes that the viewer has open. The page knows them by ids alone, and so can reach no other file. */
export class Library {
  readonly token = randomUUID();
  readonly options: ViewOptions;
  readonly drops = new DropFolder();
  /** The palettes on offer, by id. */
  readonly palettes = new Map<string, { name: string; palette: Palette }>();
  private readonly watcher = new Watcher();
  private readonly operands: Set<string>;
  private readonly ids = new Map<string, string>();
  private readonly models = new Map<string, { source: ModelSource; digest: string }>();
  private readonly revisions = new Map<string, number>();
  private readonly listeners = new Set<() => void>();
  private list: Omit<Scan, 'sources'> & { ids: string[] } = { ids: [], problems: [], packs: [] };
  private timer: NodeJS.Timeout | undefined;

  constructor(options: ViewOptions) {
    this.options = options;
    this.operands = new Set(options.operands);
    this.rescan();
  }

  /** A lookup through which a change on disk raises the revision of `topic`: a model's id, or "level". */
  lookupFor(topic: string): DiskLookup {
    return this.watcher.lookupFor(topic);
  }

  /** Has a change to whatever `trail` asked of the disk raise the revision of `topic`. */
  follow(topic: string, trail: Trail): void {
    this.watcher.follow(topic, trail);
  }

  /** A number that rises with each change to `topic`. */
  revisionOf(topic: string): number {
    return this.revisions.get(topic) ?? 0;
  }

  /** The folders, archives and scripts that are open. */
  get packs(): string[] {
    return this.list.packs;
  }

  /** The id by which the page can load the model file at `path`, whether or not it is in the list. */
  idOf(path: string): string {
    return this.ids.get(path) ?? this.register({ path, uses: [] });
  }

  /** The model that has an id. */
  sourceOf(id: string): ModelSource {
    const source = this.models.get(id)?.source;
    if (source) return { ...source, options: this.options.convert };
    throw new VoxtoolError('missing', 'the viewer has no such model', { hint: 'Load the page again.' });
  }

  /** Opens more files, and gives the ids of the listed models that `isWanted` picks. */
  open(operands: readonly string[], isWanted: (path: string) => boolean): string[] {
    for (const operand of operands) this.operands.add(operand);
    this.rescan();
    this.refresh();
    return this.list.ids.filter((id) => isWanted(this.sourceOf(id).path));
  }

  /** All that the page lists. */
  catalogue(): Catalogue {
    const { map, port } = this.options;
    const { ids, problems, game } = this.list;
    return {
      token: this.token,
      models: ids.map((id) => this.entryOf(id)),
      problems,
      palettes: [...this.palettes].map(([id, { name }]) => ({ id, name })),
      port,
      isCentred: game !== undefined && GAME_FACTS[game].centresSprites,
      map: map && baseName(map),
      revision: [...this.revisions.values()].reduce((sum, revision) => sum + revision, 0),
      levelRevision: this.revisionOf('level'),
    };
  }

  /** Calls `tell` after each change, until the function that it returns is called. Only so long is the disk watched. */
  subscribe(tell: () => void): () => void {
    this.listeners.add(tell);
    this.refresh();
    return () => this.listeners.delete(tell);
  }

  /** Looks for changes on disk now, and again after a pause. */
  refresh(): void {
    const started = Date.now();
    const topics = this.watcher.changes();
    const pause = Math.max(LEAST_PAUSE_MS, PAUSE_PER_LOOK * (Date.now() - started));
    for (const topic of topics) this.revise(topic);
    if (topics.includes(LIST)) this.rescan();
    if (topics.length > 0) for (const tell of this.listeners) tell();
    clearTimeout(this.timer);
    if (this.listeners.size > 0) this.timer = setTimeout(() => this.refresh(), pause);
  }

  private rescan(): void {
    const { port: target, gameDir } = this.options;
    this.watcher.forget(LIST);
    const { sources, ...rest } = scan([...this.operands], this.lookupFor(LIST), { target, gameDir });
    // Of two sources for one file, the one that knows its tiles counts.
    const bound = new Map(sources.filter(({ uses }) => uses.length > 0).map((source) => [keyOf(source), source]));
    this.list = {
      ...rest,
      ids: [...new Set(sources.map((source) => this.register(bound.get(keyOf(source)) ?? source)))],
    };
  }

  private register(source: ModelSource): string {
    const id = this.ids.get(keyOf(source)) ?? String(this.ids.size);
    const digest = digestOf(toWire(source));
    if (digest !== this.models.get(id)?.digest) this.revise(id);
    this.ids.set(keyOf(source), id);
    this.models.set(id, { source, digest });
    return id;
  }

  private revise(topic: string): void {
    this.revisions.set(topic, this.revisionOf(topic) + 1);
  }

  private entryOf(id: string): ModelEntry {
    const { path, uses } = this.sourceOf(id);
    const folder = this.drops.holds(path) ? 'dropped' : shownPath(folderOf(path));
    return {
      id,
      name: baseName(path),
      folder: folder === '.' ? '' : folder,
      revision: this.revisionOf(id),
      uses,
    };
  }
}

/** A project may make several models of one file. */
function keyOf({ path, project, uses }: ModelSource): string {
  return project ? [project.path, path, uses[0]?.tile ?? uses[0]?.sprite].join('\n') : path;
}
