import { Bytes, below, clamp } from '../numbers';

/** The index of a pixel that shows nothing. */
export const HOLE = 255;

/**
 * A picture that is lined up with the model's grid, column by column. An upright one is as tall as the grid, and wide
 * enough for every cell. One from the top has a pixel for each column of the grid.
 */
export class View {
  readonly width: i32;

  /** The point (x, y) of the grid lies at `origin + x * cos - y * sin` across the picture. */
  constructor(
    readonly indices: Bytes,
    readonly height: i32,
    readonly cos: f32,
    readonly sin: f32,
    readonly origin: f32,
    readonly isFromTop: bool,
    /** It is the mirror image of another view, so its outline may be wrong. */
    readonly isStandIn: bool,
  ) {
    this.width = indices.length / height;
  }

  shows(pixel: i32): bool {
    return i32(this.indices[pixel]) !== HOLE;
  }

  /** Whether a hole or the picture's edge lies beside a pixel. */
  isOnEdge(pixel: i32): bool {
    const height = this.height;
    if (pixel < height || pixel + height >= this.indices.length) return true;
    return !(
      this.shows(pixel - 1) &&
      this.shows(pixel + 1) &&
      this.shows(pixel - height) &&
      this.shows(pixel + height)
    );
  }

  /** The pixel in which the middle of a cell lies. */
  pixelOf(x: i32, y: i32, z: i32): i32 {
    if (this.isFromTop) return x * this.height + y;
    const across = this.origin + (f32(x) + 0.5) * this.cos - (f32(y) + 0.5) * this.sin;
    return clamp(below(across), 0, this.width - 1) * this.height + z;
  }

  /** How far along the line of sight the middle of a cell lies, from the grid's corner. */
  depthOf(x: i32, y: i32, z: i32): f32 {
    return this.isFromTop ? f32(z) + 0.5 : -(f32(x) + 0.5) * this.sin - (f32(y) + 0.5) * this.cos;
  }
}
