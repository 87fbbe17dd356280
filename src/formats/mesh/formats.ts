import { hasSignature } from '../../core/byte-reader.js';
import type { Format } from '../../core/format.js';
import type { FileParts } from '../../core/lookup.js';
import { openingOf } from '../../core/text.js';
import { is3ds, precheck3ds, read3ds } from './3ds.js';
import { isAsc, readAsc } from './asc.js';
import { precheckFbx } from './fbx-shown.js';
import { readGltf } from './gltf.js';
import { isGltf, precheckGltf } from './gltf-file.js';
import { checkTextLength } from './lines.js';
import { precheckMd2, readMd2 } from './md2.js';
import { readMd3 } from './md3.js';
import { precheckMd3 } from './md3-file.js';
import { isObj, readObj } from './obj.js';
import { precheckPly } from './ply-file.js';
import type { MeshContext, MeshSource } from './source.js';
import { isStl, precheckStl, readStl } from './stl.js';

/** A mesh format. Its reader looks for skins, but does not decode them. */
interface MeshFormat extends Format {
  read(bytes: Uint8Array, context: MeshContext): MeshSource | Promise<MeshSource>;
}

const precheckText = (_: Uint8Array, { length }: FileParts): void => checkTextLength(length);

/** Every mesh format that voxtool reads. */
export const MESH_FORMATS: readonly MeshFormat[] = [
  { name: '3DS', extensions: ['3ds'], sniff: is3ds, precheck: precheck3ds, read: read3ds },
  {
    name: 'MD2',
    extensions: ['md2'],
    sniff: (bytes) => hasSignature(bytes, 'IDP2'),
    precheck: precheckMd2,
    read: readMd2,
  },
  {
    name: 'MD3',
    extensions: ['md3'],
    sniff: (bytes) => hasSignature(bytes, 'IDP3'),
    precheck: (_, file) => precheckMd3(file),
    read: readMd3,
  },
  { name: 'glTF', extensions: ['gltf', 'glb'], sniff: isGltf, precheck: precheckGltf, read: readGltf },
  {
    name: 'FBX',
    extensions: ['fbx'],
    sniff: (bytes) => /^[ \t]*(Kaydara FBX Binary|;\s*FBX\s+\d|FBXHeaderExtension:)/m.test(openingOf(bytes)),
    precheck: precheckFbx,
    read: async (bytes, context) => (await import('./fbx.js')).readFbx(bytes, context),
  },
  {
    name: 'PLY',
    extensions: ['ply'],
    sniff: (bytes) => /^\s*ply\s+(format|comment|obj_info)\s/i.test(openingOf(bytes)),
    precheck: precheckPly,
    read: async (bytes, context) => (await import('./ply.js')).readPly(bytes, context),
  },
  { name: 'STL', extensions: ['stl'], sniff: isStl, precheck: precheckStl, read: readStl },
  { name: 'ASC', extensions: ['asc'], sniff: isAsc, precheck: precheckText, read: readAsc },
  { name: 'OBJ', extensions: ['obj'], sniff: isObj, precheck: precheckText, read: readObj },
];
