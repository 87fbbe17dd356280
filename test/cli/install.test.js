import { readFileSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { installPackage, shell } from '../../scripts/platforms/package.js';
import { repository, workspace } from '../support/cli.js';
import { fbxBinary, geometry, model } from '../support/fbx-files.js';
import { boxShape } from '../support/mesh-files.js';
import { dracoGlb, meshoptGlb, PACKED_PICTURES } from '../support/packed-files.js';
import { plyOfShape } from '../support/ply-files.js';

const BOX = boxShape([0, 0, 0], [4, 3, 2]);

const withSkin = (uri) => (json) => {
  json.materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }];
  Object.assign(json, { textures: [{ source: 0 }], images: [{ uri }] });
  json.meshes[0].primitives[0].material = 0;
};

const USER = {
  // Between them, these need every decoder, and each reader that is loaded on demand.
  'user/packed/a.glb': await dracoGlb(BOX, withSkin('a.webp')),
  'user/packed/b.glb': await meshoptGlb(BOX, withSkin('b.ktx2')),
  'user/packed/c.fbx': fbxBinary([model('box', {}, geometry(BOX))]),
  'user/packed/d.ply': plyOfShape(BOX),
  'user/packed/a.webp': PACKED_PICTURES['lossy.webp'],
  'user/packed/b.ktx2': PACKED_PICTURES['etc1s.ktx2'],
  'user/packed.js': `
    import { convert } from 'voxtool';
    import { diskLookup } from 'voxtool/node';

    for (const name of ['a.glb', 'b.glb', 'c.fbx', 'd.ply']) {
      const { models } = await convert('packed/' + name, diskLookup(), { size: 8 });
      console.log(String(models[0].model.size));
    }`,
  'user/tsconfig.json':
    '{ "compilerOptions": { "module": "nodenext", "strict": true, "types": [] }, "files": ["use.ts", "types.ts"] }',
  'user/types.ts': readFileSync(repository('test/release/types.ts')),
  'user/use.ts': `
    import { type KvxFile, readKvx } from 'voxtool';
    import { diskLookup } from 'voxtool/node';

    const kvx: KvxFile = readKvx(diskLookup().read('crate.kvx'));
    // @ts-expect-error: this would pass if the types were missing
    const wrong: string = kvx.mips.length;
    console.log(wrong, Math.max(...kvx.mips[0].size));`,
};

test('the command and the typed library work when installed from npm pack', { timeout: 600_000 }, () => {
  const folder = workspace(USER);
  const user = installPackage(folder.root, { NODE_EXTRA_CA_CERTS: inject('extraCertificates') });
  shell(user, 'npx --no voxtool convert node_modules/voxtool/samples/crate.3ds -o crate.kvx --palette builtin');
  shell(user, `node "${repository('node_modules/typescript/bin/tsc')}"`);
  expect(shell(user, 'node use.js').trim()).toBe('5 64');
  shell(user, 'node types.js');
  shell(user, 'npx --no voxtool convert packed -o unpacked --jobs 2');
  expect(folder.files('user/unpacked')).toEqual(['a.kvx', 'b.kvx', 'c.kvx', 'd.kvx']);
  expect(shell(user, 'node packed.js')).toBe('8,4,6\n8,4,6\n8,4,6\n8,6,4\n');
  const notices = folder.text('user/node_modules/voxtool/dist/THIRD-PARTY-NOTICES.txt');
  for (const name of ['yargs', 'Draco', 'meshoptimizer', 'libwebp', 'Basis Universal'])
    expect(notices).toContain(`\n${name} `);
  // Bytecode that one Node has made crashes the next.
  const shipped = folder.files('user/node_modules/voxtool');
  expect(shipped.filter((name) => /^(src\/|dist\/cli\/(?!.*\.(c?js|wasm)$))/.test(name))).toEqual([]);
});
