import type { BufferGeometry, Texture } from 'three';
import type { TileAnimation } from '../../../../core/tile.js';
import type { ModelBox, Port } from '../../../../ports/placement.js';
import { type PreviewSprite, type Problem, problemOf } from '../../../shared/protocol.js';
import { indexTexture } from '../../draw/indexed-colour.js';
import { voxelGeometry } from '../../draw/voxel-material.js';
import { type LoadedModel, loadModel } from '../../models.js';
import { TICKS_PER_MS } from '../rules/clock.js';
import { ShadeTables } from './shade-tables.js';

/** One frame of a model on the graphics card. */
export interface CostumeFrame {
  mips: (ModelBox & { geometry: BufferGeometry; atlas: Texture })[];
  /** Its fallback tile, or else its front view. */
  flat: PreviewSprite & { texture: Texture };
}

/** A model on the graphics card. It has one frame unless a project animates it. */
export interface Costume {
  frames: CostumeFrame[];
  animation: TileAnimation;
  palette: LoadedModel['palette'];
  shades: ShadeTables;
  standsAs?: Port;
}

interface Peg {
  revision: string;
  costume?: Costume;
  problem?: Problem;
}

/** The models that stand in the level, each loaded once however often it is used. */
export class Wardrobe {
  private readonly pegs = new Map<string, Peg>();

  /** A model, if it has been loaded. */
  get(id: string): Costume | undefined {
    return this.pegs.get(id)?.costume;
  }

  /** Why some models could not be loaded. Their sprites show instead. */
  get problems(): Problem[] {
    return [...this.pegs.values()].flatMap(({ problem }) => problem ?? []);
  }

  /** Holds just the models that are the keys of `revisions`, and loads those that are new or have changed. */
  async stock(revisions: Map<string, string>, port: Port, onLoad: () => void): Promise<void> {
    for (const [id, { costume }] of this.pegs) {
      if (revisions.has(id)) continue;
      discard(costume);
      this.pegs.delete(id);
    }
    const stale = [...revisions].filter(([id, revision]) => this.pegs.get(id)?.revision !== revision);
    await Promise.all(stale.map(([id, revision]) => this.load(id, revision, port).then(onLoad)));
  }

  private async load(id: string, revision: string, port: Port): Promise<void> {
    // The old costume is worn until the new one is there.
    const peg: Peg = { revision, costume: this.get(id) };
    this.pegs.set(id, peg);
    const loaded = await loadModel({ id, port }).catch((error) => {
      peg.problem = problemOf(error);
    });
    if (this.pegs.get(id) !== peg) return;
    discard(peg.costume);
    peg.costume = loaded ? costumeOf(loaded) : undefined;
  }
}

function costumeOf({ frames, rate, oscillates, palette, standsAs }: LoadedModel): Costume {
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

function frameOf({ mips, sprite }: LoadedModel['frames'][number]): CostumeFrame {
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

function discard(costume: Costume | undefined): void {
  for (const { mips, flat } of costume?.frames ?? []) {
    for (const made of [flat.texture, ...mips.flatMap(({ geometry, atlas }) => [geometry, atlas])]) made.dispose();
  }
  costume?.shades.dispose();
}
