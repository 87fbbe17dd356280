import { PORTS, type Port } from '../../../ports/index.js';
import type { ModelEntry, Thumbnail } from '../../shared/protocol.js';
import { get } from '../api.js';
import type { Stage } from '../draw/stage.js';

/** The list's pictures. They are fetched one at a time, so that a model that is clicked never waits behind them. */
export class Thumbnails {
  private readonly kept = new Map<string, { revision: number; port: Port; thumbnail: Thumbnail | 'failed' }>();
  private wanted: readonly ModelEntry[] = [];
  private port: Port = PORTS[0];
  private isFetching = false;
  private readonly stage: Stage;
  private readonly onArrival: () => void;

  constructor(stage: Stage, onArrival: () => void) {
    this.stage = stage;
    this.onArrival = onArrival;
  }

  /** A model's latest picture, if one has come. */
  of({ id }: ModelEntry): Thumbnail | 'failed' | undefined {
    return this.kept.get(id)?.thumbnail;
  }

  /** Says which models are in sight now, and in which port. Those that have scrolled past are not fetched. */
  want(entries: readonly ModelEntry[], port: Port): void {
    this.wanted = entries;
    this.port = port;
    if (!this.isFetching && this.next()) void this.stage.during(() => this.fetchAll(), { changesPicture: false });
  }

  private next(): ModelEntry | undefined {
    return this.wanted.find(({ id, revision }) => {
      const kept = this.kept.get(id);
      return kept?.revision !== revision || kept.port !== this.port;
    });
  }

  private async fetchAll(): Promise<void> {
    this.isFetching = true;
    for (let entry = this.next(); entry; entry = this.next()) {
      const { port } = this;
      const thumbnail = await get<Thumbnail>('thumbnail', { id: entry.id, port }).catch(() => 'failed' as const);
      this.kept.set(entry.id, { revision: entry.revision, port, thumbnail });
      this.onArrival();
    }
    this.isFetching = false;
  }
}
