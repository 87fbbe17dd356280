// The part of the library that needs Node. Whatever is exported here must keep working.

export { type DiskLookup, diskLookup } from './disk-lookup.js';
