export { MESH_FORMATS } from './formats.js';
export { pickFrame, pickFrames } from './frames.js';
export { describeMesh, loadMesh, type MeshAsset, type SkinDescription } from './load.js';
export { isPlayerFolder } from './md3-player.js';
export type { Animation, MeshOptions } from './source.js';
