import { writeModel } from '../../src/assets/model-files.js';
import { modelOf } from './models.js';

/** Text as bytes, one a character. */
export const bytesOf = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

/** Bytes as text, one a character. */
export const textOf = (bytes) => String.fromCharCode(...bytes);

/** Archive entries from `{ name: text or bytes }`. */
export const entriesOf = (files) =>
  Object.entries(files).map(([name, bytes]) => ({ name, bytes: typeof bytes === 'string' ? bytesOf(bytes) : bytes }));

/** A KVX of a cube of one colour, with five mips. */
export const cubeKvx = (side = 4, index = 1) =>
  writeModel(
    modelOf([side, side, side], () => index),
    { format: 'kvx' },
  );
