export { MESH_FORMATS } from './formats.js';
export { pickFrame, pickFrames } from './frames.js';
export { describeMesh, loadMesh, type MeshAsset, type SkinDescription, streamOfMesh } from './load.js';
export { isPlayerFolder } from './md3-player.js';
export { type ClipTiming, choosePoses, type Poses } from './poses.js';
export { findSequence, loadSequence, sequenceName } from './sequence.js';
export type { Animation, MeshOptions } from './source.js';
