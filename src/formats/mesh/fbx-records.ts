// Binary and text FBX hold the same tree: records with a name, some values, and further records.
import { damaged, VoxtoolError } from '../../core/errors.js';

/** Numbers in bulk. Most of a file's are never needed, so they are unpacked on demand. */
export interface FbxArray {
  (): ArrayLike<number>;
  /** The numbers that a binary file states for it, and their bytes. */
  count?: number;
  size?: number;
}

/** A whole number that a double cannot hold, such as an object's id, is given as its digits. */
export type FbxValue = number | string | Uint8Array | FbxArray;

/** A piece of an FBX file. */
export interface FbxRecord {
  name: string;
  values: FbxValue[];
  children(): FbxRecord[];
}

/** The way out of an FBX that is sound, but not for voxtool. */
export const EXPORT_HINT = 'Export it as FBX 2011 or later, or as glTF.';

/** Refuses the formats from before 2011, which are laid out differently. `version` is such as 7400 for 7.4. */
export function checkVersion(version: number): void {
  if (version >= 7000 && version < 8000) return;
  if (!(version >= 1000 && version < 20_000)) throw damaged('FBX', 'its header states no known version');
  const message = `it is FBX version ${Math.floor(version / 100) / 10}, and voxtool reads only version 7`;
  throw new VoxtoolError('unsupported', message, { hint: EXPORT_HINT });
}

/** The records of one name in `parent`. */
export function childrenOf(parent: FbxRecord | undefined, name: string): FbxRecord[] {
  return parent?.children().filter((child) => child.name === name) ?? [];
}

/** The first of those. */
export function childOf(parent: FbxRecord | undefined, name: string): FbxRecord | undefined {
  return parent?.children().find((child) => child.name === name);
}

/** A value as text. What is neither text nor a number is empty. */
export function asText(value: FbxValue | undefined): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** The text in the record called `name`, which is empty if there is none. */
export const textIn = (parent: FbxRecord | undefined, name: string): string => asText(childOf(parent, name)?.values[0]);

/** The array in the record called `name`, still packed. It is empty if there is none. */
export function listIn(parent: FbxRecord | undefined, name: string): FbxArray {
  const value = childOf(parent, name)?.values[0] ?? (() => []);
  if (typeof value === 'function') return value;
  throw damaged('FBX', `its "${name}" is no list of numbers`);
}

/** Its numbers. */
export const numbersIn = (parent: FbxRecord | undefined, name: string): ArrayLike<number> => listIn(parent, name)();
