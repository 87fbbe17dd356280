import { VoxtoolError } from './errors.js';
import { checkLimit, LIMITS } from './limits.js';
import type { Palette } from './palette.js';

/** A picture. Rows run from the top, and pixels from the left. */
export interface Bitmap {
  width: number;
  height: number;
  /** Red, green, blue and alpha in 8-bit sRGB, not premultiplied. */
  rgba: Uint8Array;
  /** What each pixel was stored as, when the file had a palette. */
  indexed?: { indices: Uint8Array; palette: Palette };
}

/** Refuses a picture that is empty or too large. Call it before allocating the pixels. */
export function checkBitmapSize(width: number, height: number): void {
  if (!(width >= 1 && height >= 1)) {
    throw new VoxtoolError('damaged', `the picture is ${width}×${height} pixels`, { hint: 'Save the picture again.' });
  }
  const hint = 'Scale the picture down.';
  checkLimit(Math.max(width, height), LIMITS.imageSide, 'pixels along one side', hint);
  checkLimit(width * height, LIMITS.imagePixels, 'pixels', hint);
}
