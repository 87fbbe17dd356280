import type { Packed, ZipEntry } from '../../formats/archive/zip.js';
import type { ClipTiming } from '../../formats/mesh/index.js';
import type { PartPlace } from '../../operations/convert/parts.js';
import type { ModelBox } from '../../ports/placement.js';
import type { Sprite } from '../../voxel/sprite.js';

/** A whole model, or one of its frames or parts. */
export interface Piece extends ModelBox {
  kvx: Uint8Array;
  /** The KVX as a ZIP holds it, if that is known already. */
  packed?: Packed;
  /** Whether to compress it quickly, since that is all the work that it makes. */
  isQuick?: boolean;
  /** The front view, at the size at which the model is drawn. */
  picture?: Sprite;
  /** The same from each side that the game has a tile or a picture for, the front first. */
  views?: Sprite[];
  place?: PartPlace;
}

/** What a job made. */
export interface MadeModel {
  pieces: Piece[];
  isMesh: boolean;
  /** How to play the pieces, when they are the frames of a clip. */
  clip?: ClipTiming;
  /** The scale at which a clip was converted. */
  voxelsPerUnit?: number;
  notes: string[];
}

/** A piece's KVX as a file of a ZIP. */
export function zipEntryOf({ kvx, packed, isQuick }: Piece, name: string): ZipEntry {
  return { name, bytes: kvx, isQuick, readPacked: packed && (() => packed) };
}
