/** The WebAssembly that the build makes of `src/kernel`. */
declare const code: Uint8Array<ArrayBuffer>;

export default code;

/** The place of the byte that says whether its memory is shared between threads. */
export const MEMORY_FLAGS_AT: number;
