import { md4 as digest } from 'js-md4';

/** The digest by which the ports know a map, in lower case. Node's own OpenSSL no longer has it. */
export const md4 = (bytes: Uint8Array): string => digest.hex(bytes);
