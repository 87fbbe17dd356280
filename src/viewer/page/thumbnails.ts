import type { ModelEntry, Thumbnail } from '../../mod/preview/protocol.js';
import { ask } from '../api.js';
import type { Stage } from '../draw/stage.js';

/** The list's pictures. They are fetched one at a time, so that a model that is clicked never waits behind them. */
export class Thumbnails {
  private readonly kept = new Map<string, { revision: number; thumbnail: Thumbnail | 'failed' }>();
  private wanted: readonly ModelEntry[] = [];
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

  /** Says which models are in sight now. Those that have scrolled past are not fetched. */
  want(entries: readonly ModelEntry[]): void {
    this.wanted = entries;
    if (!this.isFetching && this.next()) void this.stage.during(() => this.fetchAll(), { changesPicture: false });
  }

  private next(): ModelEntry | undefined {
    return this.wanted.find(({ id, revision }) => this.kept.get(id)?.revision !== revision);
  }

  private async fetchAll(): Promise<void> {
    this.isFetching = true;
    for (let entry = this.next(); entry; entry = this.next()) {
      const thumbnail = await ask<Thumbnail>('thumbnail', { id: entry.id }).catch(() => 'failed' as const);
      this.kept.set(entry.id, { revision: entry.revision, thumbnail });
      this.onArrival();
    }
    this.isFetching = false;
  }
}
