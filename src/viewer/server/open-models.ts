import { randomUUID } from 'node:crypto';
import { VoxtoolError } from '../../core/errors.js';
import type { Palette } from '../../core/palette.js';
import { baseName, folderOf } from '../../core/paths.js';
import type { ModelOptions } from '../../mod/project/project.js';
import { type Dependencies, digestOf, type RecordingOptions } from '../../node/disk/dependencies.js';
import type { DiskLookup } from '../../node/disk/disk-lookup.js';
import { shownPath } from '../../node/disk/user-paths.js';
import { GAME_FACTS } from '../../ports/games.js';
import { DEFAULT_TARGET, PORTS, type Port, type Target, targetOfPort } from '../../ports/index.js';
import type { Catalogue, ModelEntry, Recipe } from '../shared/protocol.js';
import { toWire } from '../shared/wire.js';
import { DropFolder } from './drop-folder.js';
import type { ModelSource } from './preview/sources.js';
import { isBound, type Scan, scan } from './scan.js';
import { Watcher } from './watcher.js';

/** The option that gives a palette, with an absolute path or "builtin". */
export interface PaletteOrigin {
  palette?: string;
  gameDir?: string;
}

/** What the viewer was started with. */
export interface ViewOptions {
  /** As typed. */
  operands: readonly string[];
  /** As typed. */
  map?: string;
  gameDir?: string;
  /** The palette of `--palette`, or else the game's. */
  palette?: Palette;
  paletteOrigin?: PaletteOrigin;
  fullbrights?: boolean;
  /** The port to start in. Without one it is a port that the files are for. */
  port?: Target;
  /** How meshes are converted. */
  convert?: ModelOptions;
  /** Spells any command for the user to paste. */
  commandLines?(words: readonly string[]): Recipe['commands'];
  /** Spells the command that converts a file with some options. */
  convertCommand?(path: string, options: object): Recipe['commands'];
}

/** What the open files hold for one target. */
interface Listing extends Omit<Scan, 'sources'> {
  /** By id, in the order of the list. */
  sources: Map<string, ModelSource>;
}

/** The topic of whatever decides which models there are. Each model's topic is its id. */
const LIST = 'list';

const LEAST_PAUSE_MS = 250;
/** A look at a large pack takes a while, so it comes less often. */
const PAUSE_PER_LOOK = 10;

/** The models and palettes that the viewer has open. The page knows them by ids alone, and so can reach no other file. */
export class OpenModels {
  readonly token = randomUUID();
  readonly options: ViewOptions & { port: Target };
  readonly drops = new DropFolder();
  /** The palettes on offer, by id. */
  readonly palettes = new Map<string, { name: string; palette: Palette; origin?: PaletteOrigin }>();
  private readonly watcher = new Watcher();
  private readonly operands: Set<string>;
  private readonly ids = new Map<string, string>();
  /** By id, the source as it was last listed for any target. */
  private readonly lastKnown = new Map<string, ModelSource>();
  /** By id and target. */
  private readonly digests = new Map<string, string>();
  private readonly revisions = new Map<string, number>();
  private readonly listeners = new Set<() => void>();
  private readonly listings = new Map<Target, Listing>();
  private timer: NodeJS.Timeout | undefined;

  constructor(options: ViewOptions) {
    this.options = { ...options, port: options.port ?? DEFAULT_TARGET };
    this.operands = new Set(options.operands);
    this.options.port = options.port ?? this.listingFor(DEFAULT_TARGET).otherTarget ?? DEFAULT_TARGET;
  }

  /** A lookup through which a change on disk raises the revision of `topic`: a model's id, or "level". */
  lookupFor(topic: string, options?: RecordingOptions): DiskLookup {
    return this.watcher.lookupFor(topic, options);
  }

  /** Raises the revision of `topic` whenever one of `dependencies` changes. */
  follow(topic: string, dependencies: Dependencies): void {
    this.watcher.follow(topic, dependencies);
  }

  /** A number that rises with each change to `topic`. */
  revisionOf(topic: string): number {
    return this.revisions.get(topic) ?? 0;
  }

  /** The folders, archives and scripts that are open. */
  get packs(): string[] {
    return this.listingFor(this.options.port).packs;
  }

  /** The id by which the page can load the model file at `path`, whether or not it is in the list. */
  idOf(path: string): string {
    return this.ids.get(path) ?? this.register({ path, uses: [] }, this.options.port);
  }

  /** The model that has an id, as `target` gets it. */
  sourceOf(id: string, target = this.options.port): ModelSource {
    const source = this.listingFor(target).sources.get(id) ?? this.lastKnown.get(id);
    if (source) return { ...source, options: this.options.convert };
    throw new VoxtoolError('missing', 'the viewer has no such model', { hint: 'Load the page again.' });
  }

  /** The models that the page lists for `target`, in order. */
  listed(target = this.options.port): (ModelSource & { id: string })[] {
    return [...this.listingFor(target).sources.keys()].map((id) => ({ ...this.sourceOf(id, target), id }));
  }

  /** The port that the page names, or else the one that the viewer started in. */
  portOf({ port }: { port?: string }): Port {
    return PORTS.find((known) => known === port) ?? this.options.port;
  }

  /** The target of that port. */
  targetOf(request: { port?: string }): Target {
    return targetOfPort(this.portOf(request));
  }

  /** Opens more files. */
  open(operands: readonly string[]): void {
    for (const operand of operands) this.operands.add(operand);
    this.forgetListings();
    this.refresh();
  }

  /** All that the page lists while it shows `target`. */
  catalogue(target = this.options.port): Catalogue {
    const { map, port } = this.options;
    const { sources, problems, game } = this.listingFor(target);
    return {
      token: this.token,
      models: [...sources].map(([id, source]) => this.entryOf(id, source)),
      problems,
      palettes: [...this.palettes].map(([id, { name }]) => ({ id, name })),
      port,
      isCentred: game !== undefined && GAME_FACTS[game].centresSprites === true,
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
    if (topics.includes(LIST)) this.forgetListings();
    if (topics.length > 0) for (const tell of this.listeners) tell();
    clearTimeout(this.timer);
    if (this.listeners.size > 0) this.timer = setTimeout(() => this.refresh(), pause);
  }

  private forgetListings(): void {
    this.watcher.forget(LIST);
    this.listings.clear();
  }

  private listingFor(target: Target): Listing {
    const listing = this.listings.get(target) ?? this.scanFor(target);
    this.listings.set(target, listing);
    return listing;
  }

  private scanFor(target: Target): Listing {
    const { gameDir } = this.options;
    const { sources, ...rest } = scan([...this.operands], this.lookupFor(LIST), { target, gameDir });
    // Of two sources for one file, the one that knows its tiles counts.
    const bound = new Map(sources.filter(isBound).map((source) => [keyOf(source), source]));
    const listed = sources.map((source) => bound.get(keyOf(source)) ?? source);
    return { ...rest, sources: new Map(listed.map((source) => [this.register(source, target), source])) };
  }

  private register(source: ModelSource, target: Target): string {
    const id = this.ids.get(keyOf(source)) ?? String(this.ids.size);
    const [before, digest] = [this.digests.get(`${id} ${target}`), digestOf(toWire(source))];
    if (!this.lastKnown.has(id) || (before !== undefined && before !== digest)) this.revise(id);
    this.ids.set(keyOf(source), id);
    this.lastKnown.set(id, source);
    this.digests.set(`${id} ${target}`, digest);
    return id;
  }

  private revise(topic: string): void {
    this.revisions.set(topic, this.revisionOf(topic) + 1);
  }

  private entryOf(id: string, { path, name = baseName(path), uses }: ModelSource): ModelEntry {
    const folder = this.drops.holds(path) ? 'dropped' : shownPath(folderOf(path));
    return {
      id,
      name,
      folder: folder === '.' ? '' : folder,
      revision: this.revisionOf(id),
      uses,
    };
  }
}

/** A project may make several models of one file. */
function keyOf({ path, key }: ModelSource): string {
  return key ?? path;
}
