/** The WebAssembly that the build makes of `src/kernel`. */
declare const code: Uint8Array<ArrayBuffer>;

export default code;
