// A small sound file for each reader of text. See `Specimen` in readers.js.

import { readDef } from '../../src/formats/game/def.js';
import { readMhk, spriteHacks } from '../../src/formats/game/mhk.js';
import { readModelDef } from '../../src/formats/game/modeldef.js';
import { readSwVoxFil } from '../../src/formats/game/swvoxfil.js';
import { readVoxelDef } from '../../src/formats/game/voxeldef.js';
import { readProject } from '../../src/mod/project/read.js';
import { filesOfScript } from '../../src/operations/archive/script.js';
import { busyScene, fbxText } from '../support/fbx-files.js';
import * as mesh from '../support/mesh-files.js';
import { plyOfShape } from '../support/ply-files.js';
import { ofBytes, toKvx, toLitClip, toPalette, toSurface } from './readers.js';

const BOX = mesh.boxShape([0, 0, 0], [4, 3, 2]);
const SKIN = { 'café.tga': mesh.tga([200, 90, 20]) };
const PLAYER = mesh.playerFiles('m/p/bob');
const OBJ = {
  ...SKIN,
  'a.obj': `# A café\nmtllib a.mtl\no box\nusemtl Café\n${mesh.objText(BOX)}f -1 -2 -3 -4\n`,
  'a.mtl': '# A café\nnewmtl Café\nKd 1 0.5 0\nmap_Kd -s 2 2 1 -clamp on café.tga\n',
};
const MAPPED_OBJ = {
  ...SKIN,
  'n.tga': mesh.tga([160, 128, 250]),
  'a.obj': `mtllib a.mtl\nusemtl m\ns 1\n${mesh.objText(BOX)}s off\nvn 0 0.1 1\nf 5/5/1 6/6/1 8/8/-1 7/7/1\n`,
  'a.mtl': 'newmtl m\nKe 1 0.5 0\nmap_Ke -o 0.5 0 0 café.tga\nmap_Bump -bm 0.5 n.tga\n',
};
const MD3 = { ...SKIN, 'a.md3': mesh.md3File([{ ...BOX, shader: 'look' }]) };
const STL_FACET = (face) =>
  `facet normal 0 0 1\nouter loop\n${face.map((i) => `vertex ${BOX.points[i].join(' ')}\n`).join('')}endloop\nendfacet\n`;
const { json: gltf, buffer } = mesh.gltfParts(BOX);
const GREYS = Array.from({ length: 256 }, (_, i) => `${i} ${i} ${i}`);

const file = (path, text, read, neighbours = {}, open = path) => ({
  path,
  open,
  files: { ...neighbours, [path]: text },
  read,
});

export const TEXT_SPECIMENS = {
  ASC: file('a.asc', mesh.ascText(BOX, ['RED', 'r10g200b30a0']), toKvx),
  PLY: file('a.ply', plyOfShape(BOX, { comments: ['TextureFile café.tga'] }), toKvx, SKIN),
  OBJ: file('a.obj', OBJ['a.obj'], toKvx, OBJ),
  MTL: file('a.mtl', OBJ['a.mtl'], toKvx, OBJ, 'a.obj'),
  'ASC with smoothing': file('a.asc', mesh.ascText(BOX, ['RED', 'RED', 'RED']), toSurface),
  'OBJ with normals': file('a.obj', MAPPED_OBJ['a.obj'], toSurface, MAPPED_OBJ),
  'MTL with maps': file('a.mtl', MAPPED_OBJ['a.mtl'], toSurface, MAPPED_OBJ, 'a.obj'),
  'shader with added stages': file(
    'scripts/a.shader',
    'look\n{\n {\n  map café.tga\n }\n {\n  map café.tga\n  blendFunc add\n  rgbGen const ( 1 0.5 1 )\n }\n}\n',
    toSurface,
    MD3,
    'a.md3',
  ),
  'text STL': file('a.stl', `solid café\n${BOX.faces.map(STL_FACET).join('')}endsolid café\n`, toKvx),
  'text FBX': { ...file('a.fbx', fbxText(busyScene(BOX, SKIN['café.tga'])), toLitClip, SKIN), isCaseSensitive: true },
  glTF: {
    ...file('a.gltf', JSON.stringify({ ...gltf, buffers: [{ ...gltf.buffers[0], uri: 'a.bin' }] }, null, 1), toKvx, {
      'a.bin': buffer,
    }),
    isCaseSensitive: true,
  },
  skin: file('a_default.skin', 'tag_head,\nbody, café.tga\n', toKvx, MD3, 'a.md3'),
  shader: file(
    'scripts/a.shader',
    '// A café\nlook\n{\n cull disable\n {\n  map café.tga\n  rgbGen const ( 1 0.5 1 )\n  alphaFunc GE128\n }\n}\n',
    toKvx,
    MD3,
    'a.md3',
  ),
  'animation.cfg': file('m/p/bob/animation.cfg', `${PLAYER['m/p/bob/animation.cfg']}\n`, toKvx, PLAYER, 'm/p/bob'),
  'JASC palette': file('a.pal', `JASC-PAL\n0100\n256\n${GREYS.join('\n')}\n`, toPalette),
  'GIMP palette': file('a.gpl', `GIMP Palette\nName: café\n# greys\n${GREYS.join(' grey\n')}\n`, toPalette),
  DEF: file(
    'a.def',
    '// A café\ndefine CHAIR 500\ninclude b.def\nvoxel "café.kvx" { tile CHAIR tile0 7 tile1 9 scale 0.5 }\n/* art */ tilefromtexture 500 { file "a.png" xoffset -3 }\n',
    (path, lookup) => readDef(path, lookup).voxels,
    { 'b.def': 'voxel "b.kvx" { tile 1 }' },
  ),
  'SWVOXFIL.TXT': file(
    'SWVOXFIL.TXT',
    '# A café\n1802 0 café.kvx\n1803 1 b.kvx # more\n',
    ofBytes((bytes, path) => readSwVoxFil(bytes, path).voxels),
  ),
  VOXELDEF: file(
    'VOXELDEF',
    '// A café\nMEDIA STIM = "café" { scale = 0.5 spin = 70 }\nBON1A = "b" { }\n',
    ofBytes((bytes, path) => readVoxelDef(bytes, path).entries),
  ),
  MODELDEF: file(
    'MODELDEF',
    '// A café\nModel Cup {\nPath "café"\nModel 0 "a.kvx"\nSkin 0 "a.png"\nFrameIndex CUPS AB 0 0\n}\n',
    ofBytes((bytes, path) => ({ ...readModelDef(bytes, path), findings: undefined })),
  ),
  MHK: file(
    'a.mhk',
    '// A café\ncrc32 12345\nsprite 3 angoff -256 #a café\nsprite 0x10 mdposzoff 64 notmd\n/* off\nsprite 4 notmd */ sprite 5 angleoff 9\n',
    ofBytes((bytes) => [...spriteHacks(readMhk(bytes))]),
  ),
  RFS: file(
    'a.rfs',
    '// A café\n#include "b.rfs"\n%ifdef X\nresource "no.raw";\n%else\nresource "café.tga" as kA = 40, preload;\n%endif\ndata "X.SFX" as 1: 80, 0x10000;\n',
    filesOfScript,
    { ...SKIN, 'b.rfs': 'resource "*.tga" as 2;' },
  ),
  'voxtool.toml': {
    ...file(
      'voxtool.toml',
      '# A café\nname = "café"\ngame = "blood"\npalette = "builtin"\n[[model]]\nsource = "a.md3"\ntile = 4000\nsize = 8\n[model.raze]\npivot = [1, 2, 3.5]\n',
      (path, lookup) => {
        const { project, mistakes } = readProject(path, lookup);
        if (!project) throw mistakes[0];
        return project;
      },
      MD3,
    ),
    isCaseSensitive: true,
  },
};
