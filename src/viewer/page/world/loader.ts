// Fetches the chunks that a world's stream asks for.

import { errorData, type Remark } from '../../../core/errors.js';
import { chunkOfKey } from '../../../voxel/world/chunks.js';
import type { ChunkMesh } from '../../../voxel/world/mesh.js';
import { ChunkStream, type Plan, type Sight } from '../../../voxel/world/stream.js';
import type { ModelQuery } from '../../shared/protocol.js';
import { CHUNKS_AT_ONCE, type WorldSummary } from '../../shared/world.js';
import { get } from '../api.js';
import type { Stage } from '../draw/stage.js';
import { disposeFigure, type Figure, type WorldScene } from './scene.js';

/** The memory that a world's chunks may take, in the page and on the graphics card together. */
export const CHUNK_BUDGET = 56e6;

/** The widest that a coarse cell may look. Ground fills the picture out to the horizon, and could not afford less. */
const [GROUND_PIXELS, MODEL_PIXELS] = [4, 2];

/** The server meshes one lot while the page takes in the other. */
const REQUESTS_AT_ONCE = 2;

/** One world in the page. */
export class WorldLoader {
  readonly world: WorldSummary;
  readonly stream: ChunkStream<Figure>;
  private readonly query: ModelQuery;
  private readonly scene: WorldScene;
  private readonly stage: Stage;
  private readonly onProblem: (problem: Remark) => void;
  private readonly asked = new Set<string>();
  private requests = 0;
  /** The answers since nothing was last missing. */
  private answers = 0;
  private sight: Sight | undefined;
  private isStopped = false;

  constructor(
    world: WorldSummary,
    query: ModelQuery,
    scene: WorldScene,
    stage: Stage,
    onProblem: (problem: Remark) => void,
  ) {
    this.world = world;
    this.stream = new ChunkStream(world.size, CHUNK_BUDGET, world.isGround ? GROUND_PIXELS : MODEL_PIXELS);
    this.query = query;
    this.scene = scene;
    this.stage = stage;
    this.onProblem = onProblem;
  }

  /** Shows what is loaded, frees what is not needed, and asks for what is missing. Loading goes on between pictures. */
  update(sight: Sight): Plan<Figure> {
    this.sight = sight;
    const plan = this.stream.plan(sight);
    this.scene.show(plan.shown);
    for (const figure of plan.dropped) disposeFigure(figure);
    const missing = plan.wanted.filter((key) => !this.asked.has(key));
    while (!this.isStopped && missing.length > 0 && this.requests < REQUESTS_AT_ONCE) {
      const keys = missing.splice(0, CHUNKS_AT_ONCE);
      void this.stage.during(() => this.load(keys), { changesPicture: false });
    }
    return plan;
  }

  /** Frees all chunks, and takes no more. */
  dispose(): void {
    this.isStopped = true;
    this.scene.show([]);
    for (const figure of this.stream.items) disposeFigure(figure);
  }

  private async load(keys: string[]): Promise<void> {
    this.requests++;
    for (const key of keys) this.asked.add(key);
    const answer = await get<ChunkMesh[]>('chunks', { ...this.query, chunks: keys.join(' ') }).catch(errorData);
    this.requests--;
    if (this.isStopped) return;
    if (!Array.isArray(answer)) {
      this.isStopped = true;
      this.onProblem(answer);
      return;
    }
    for (const [i, key] of keys.entries()) {
      const chunk = chunkOfKey(key, this.world.size);
      if (chunk) this.stream.add(key, this.scene.figureOf(chunk, answer[i]));
      this.asked.delete(key);
    }
    if (this.sight) this.update(this.sight);
    // On a slow graphics card each picture holds up the loading, so they come ever more seldom until it ends.
    this.answers = this.requests > 0 ? this.answers + 1 : 0;
    if ((this.answers & (this.answers - 1)) === 0) this.stage.requestDraw();
  }
}
