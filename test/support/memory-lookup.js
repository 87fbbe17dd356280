import { baseName, folderOf, normalizePath } from '../../src/core/paths.js';

/** A `FileLookup` over `{ path: bytes or text }`. Pass `decodePng` if the files include a PNG. */
export function memoryLookup(files, decodePng) {
  const paths = new Set();
  for (const file of Object.keys(files)) {
    for (let path = file; path !== '' && path !== '/'; path = folderOf(path)) paths.add(path);
  }
  const find = (wanted) => [...paths].find((path) => path.toLowerCase() === normalizePath(wanted).toLowerCase());
  return {
    find,
    isFolder: (path) => paths.has(path) && !(path in files),
    list: (folder) =>
      [...paths]
        .filter((path) => folderOf(path) === folder)
        .map(baseName)
        .sort(),
    read: (path) => (typeof files[path] === 'string' ? new TextEncoder().encode(files[path]) : files[path]),
    decodePng,
  };
}
