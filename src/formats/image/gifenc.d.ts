// The part of gifenc that voxtool uses. The package has no types of its own.
declare module 'gifenc/dist/gifenc.esm.js' {
  interface FrameOptions {
    palette?: number[][];
    transparent: boolean;
    transparentIndex: number;
    /** In milliseconds. */
    delay: number;
    /** 0 loops for ever, and -1 plays once. */
    repeat: number;
  }

  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array;
  };
}
