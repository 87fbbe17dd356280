// The files that scripts/build-decoders.js makes, with the calls that voxtool uses.

declare module '#decoders/draco' {
  const decoder: import('./run.js').Decoder<import('draco3dgltf').DecoderModule>;
  export default decoder;
}

declare module '#decoders/meshopt' {
  const decoder: typeof import('meshoptimizer/decoder').MeshoptDecoder;
  export default decoder;
}

declare module '#decoders/jpeg' {
  const decoder: import('./run.js').Decoder<{
    decode(bytes: Uint8Array, heedsOrientation: boolean): { data: Uint8ClampedArray } | null;
  }>;
  export default decoder;
}

declare module '#decoders/webp' {
  const decoder: import('./run.js').Decoder<{ decode(bytes: Uint8Array): { data: Uint8ClampedArray } | null }>;
  export default decoder;
}

declare module '#decoders/basis' {
  export interface Ktx2File {
    isValid(): boolean;
    startTranscoding(): number;
    /** Into `pixels`: the mip, layer and face, the format, whether to take the alpha, and two channels or -1. */
    transcodeImage(pixels: Uint8Array, ...settings: number[]): number;
    close(): void;
    delete(): void;
  }

  const decoder: import('./run.js').Decoder<{ initializeBasis(): void; KTX2File: new (bytes: Uint8Array) => Ktx2File }>;
  export default decoder;
}
