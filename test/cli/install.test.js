import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { installPackage, shell } from '../../scripts/platforms/package.js';
import { repository, workspace } from '../support/cli.js';

const USER = {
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
  const user = installPackage(folder.root);
  shell(user, 'npx --no voxtool convert node_modules/voxtool/samples/crate.3ds -o crate.kvx --palette builtin');
  shell(user, `node "${repository('node_modules/typescript/bin/tsc')}"`);
  expect(shell(user, 'node use.js').trim()).toBe('5 64');
  shell(user, 'node types.js');
  expect(folder.text('user/node_modules/voxtool/dist/THIRD-PARTY-NOTICES.txt')).toMatch(/^yargs \d/m);
  // Bytecode that one Node has made crashes the next.
  const shipped = folder.files('user/node_modules/voxtool');
  expect(shipped.filter((name) => /^(src\/|dist\/cli\/(?!.*\.c?js$))/.test(name))).toEqual([]);
});
