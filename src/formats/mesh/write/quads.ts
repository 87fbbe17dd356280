/** A mesh of separate quads of one colour each, as the writers take it. Each has four corners, anticlockwise from outside. */
export interface Quads {
  /** x, y and z for each corner. */
  positions: Float32Array<ArrayBuffer>;
  /** x, y and z for each corner. */
  normals: Float32Array<ArrayBuffer>;
  /** For each quad, its entry in `colours`. */
  indices: Uint8Array;
  /** 256 × red, green and blue in 8-bit sRGB. */
  colours: Uint8Array;
}

/** Stands near the start of every file that is written, by which a later export knows that it may replace it. */
export const EXPORT_MARK = 'Exported by voxtool';
