import type { BufferGeometry, Texture } from 'three';
import { type ErrorData, errorData } from '../../../../core/errors.js';
import type { TileAnimation } from '../../../../core/tile.js';
import type { Port } from '../../../../ports/index.js';
import type { ModelBox } from '../../../../ports/placement.js';
import type { ModelQuery, PreviewSprite } from '../../../shared/protocol.js';
import { indexTexture } from '../../draw/indexed-colour.js';
import { voxelGeometry } from '../../draw/voxel-material.js';
import type { EditDocument } from '../../edit/document.js';
import { type LoadedModel, loadModel } from '../../models.js';
import { TICKS_PER_MS } from '../rules/clock.js';
import { ShadeTables } from './shade-tables.js';

/** One frame of a model on the graphics card. */
export interface GpuFrame {
  mips: (ModelBox & { geometry: BufferGeometry; atlas: Texture })[];
  /** Its fallback tile, or else its front view. */
  flat: PreviewSprite & { texture: Texture };
}

/** A model on the graphics card. It has one frame unless a project or the model view animates it. */
export interface GpuModel {
  frames: GpuFrame[];
  animation: TileAnimation;
  palette: LoadedModel['palette'];
  shades: ShadeTables;
  standsAs?: Port;
}

/** A model for the level, with any unsaved work on it. */
interface WantedModel {
  query: ModelQuery;
  revision: string;
  edit?: EditDocument;
}

interface CacheEntry {
  revision: string;
  gpuModel?: GpuModel;
  problem?: ErrorData;
}

/** The models that stand in the level, each loaded once however often it is used. */
export class ModelCache {
  private readonly entries = new Map<string, CacheEntry>();

  /** A model, if it has been loaded. */
  get(id: string): GpuModel | undefined {
    return this.entries.get(id)?.gpuModel;
  }

  /** Why some models could not be loaded. Their sprites show instead. */
  get problems(): ErrorData[] {
    return [...this.entries.values()].flatMap(({ problem }) => problem ?? []);
  }

  /** Holds just the `wanted` models, and loads those that are new or have changed. */
  async keep(wanted: WantedModel[], onLoad: () => void): Promise<void> {
    const revisions = new Map(
      wanted.map((one) => [one.query.id, JSON.stringify([one.query, one.revision, one.edit?.revision])]),
    );
    for (const [id, { gpuModel }] of this.entries) {
      if (revisions.has(id)) continue;
      discard(gpuModel);
      this.entries.delete(id);
    }
    const stale = wanted.filter(({ query: { id } }) => this.entries.get(id)?.revision !== revisions.get(id));
    await Promise.all(stale.map((one) => this.load(one, revisions.get(one.query.id) as string).then(onLoad)));
  }

  private async load({ query, edit }: WantedModel, revision: string): Promise<void> {
    const { id } = query;
    // The old model is drawn until the new one is there.
    const cacheEntry: CacheEntry = { revision, gpuModel: this.get(id) };
    this.entries.set(id, cacheEntry);
    const loaded = await loadModel(query, edit && { ...edit.model(), frame: edit.source.frame }).catch((error) => {
      cacheEntry.problem = errorData(error);
    });
    if (this.entries.get(id) !== cacheEntry) return;
    discard(cacheEntry.gpuModel);
    cacheEntry.gpuModel = loaded ? gpuModelOf(loaded) : undefined;
  }
}

function gpuModelOf({ frames, rate, oscillates, palette, standsAs }: LoadedModel): GpuModel {
  const shown = rate === undefined ? frames.slice(0, 1) : frames;
  const speed = Math.log2((1000 * TICKS_PER_MS) / (rate ?? 1));
  return {
    frames: shown.map(frameOf),
    animation: { type: oscillates ? 'oscillate' : 'forward', frames: shown.length - 1, speed },
    palette,
    standsAs,
    shades: new ShadeTables({ colours: palette.colours, tables: new Map([[0, palette.shades]]) }),
  };
}

function frameOf({ mips, sprite }: LoadedModel['frames'][number]): GpuFrame {
  return {
    mips: mips.map(({ model: { size, pivot }, buffers }) => ({
      size,
      pivot,
      geometry: voxelGeometry(buffers),
      atlas: indexTexture(buffers.atlas),
    })),
    flat: { ...sprite, texture: indexTexture(sprite) },
  };
}

function discard(gpuModel: GpuModel | undefined): void {
  for (const { mips, flat } of gpuModel?.frames ?? []) {
    for (const made of [flat.texture, ...mips.flatMap(({ geometry, atlas }) => [geometry, atlas])]) made.dispose();
  }
  gpuModel?.shades.dispose();
}
