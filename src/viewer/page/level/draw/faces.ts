import type { Material } from 'three';
import type { Lightmap } from '../../../../level/light.js';
import { Batches } from './batches.js';

/** A face, ready to be drawn. */
interface DrawableFace {
  material: Material;
  vertices: Float32Array;
}

/** How a level's faces are drawn. */
export interface FaceMaterials {
  /** By the number of the face. There is nothing for one that is never drawn. */
  faces: (DrawableFace | undefined)[];
  /** Sets the materials for a time. It returns the tick at which one of those `shown` next changes. */
  animate?(ticks: number, shown: ReadonlySet<Material>): number;
  dispose(): void;
}

/** Where a corner of a face lies in the lightmap, if there is one: u and v for its front, and for its back. */
export function lightUvsOf(lightmap: Lightmap | undefined, face: number, corner: number): number[] {
  const sides = lightmap ? [lightmap.uvs[face], lightmap.backUvs[face]] : [];
  return sides.flatMap((uvs) => [uvs[2 * corner], uvs[2 * corner + 1]]);
}

/** The faces of a level that culling has left, in batches. */
export class Faces {
  readonly batches = new Batches();
  private readonly faceMaterials: FaceMaterials;
  private readonly orders = new Map<Material, number>();
  private readonly shown = new Set<Material>();
  private visible?: Uint8Array;

  constructor(faceMaterials: FaceMaterials) {
    this.faceMaterials = faceMaterials;
    for (const face of faceMaterials.faces) {
      if (face && !this.orders.has(face.material)) this.orders.set(face.material, this.orders.size);
    }
  }

  /** Shows the faces that are 1 in `visible`, and returns the tick at which their picture next changes. */
  show(visible: Uint8Array, ticks: number): number {
    if (!this.visible?.every((value, face) => value === visible[face])) this.refill(visible);
    return this.faceMaterials.animate?.(ticks, this.shown) ?? Infinity;
  }

  /** Frees the graphics card's copies. */
  dispose(): void {
    this.batches.dispose();
    this.faceMaterials.dispose();
  }

  private refill(visible: Uint8Array): void {
    this.visible = visible.slice();
    this.shown.clear();
    this.faceMaterials.faces.forEach((face, number) => {
      if (!face || !visible[number]) return;
      this.shown.add(face.material);
      this.batches.add(face.material, this.orders.get(face.material) ?? 0, face.vertices);
    });
    this.batches.flush();
  }
}
