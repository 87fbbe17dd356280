import { execSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { repository, workspace } from '../support/cli.js';

const INSTALL_TIMEOUT = 600_000;

const USER = {
  'user/package.json': '{ "type": "module", "private": true }',
  'user/tsconfig.json':
    '{ "compilerOptions": { "module": "nodenext", "strict": true, "types": [] }, "files": ["use.ts"] }',
  'user/use.ts': `
    import { type KvxFile, readKvx } from 'voxtool';
    import { diskLookup } from 'voxtool/node';

    const kvx: KvxFile = readKvx(diskLookup().read('crate.kvx'));
    // @ts-expect-error: this would pass if the types were missing
    const wrong: string = kvx.mips.length;
    console.log(wrong, Math.max(...kvx.mips[0].size));`,
};

/** A copy of the project to build in, since other tests are running the repository's own `dist`. */
function setUp() {
  const folder = workspace(USER);
  for (const name of readdirSync(repository())) {
    if (['.git', 'dist', 'node_modules', 'test'].includes(name)) continue;
    cpSync(repository(name), folder.path('source', name), { recursive: true });
  }
  // Under `npm test` or a git hook, the environment points both programs at the repository.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(GIT_|npm_(?!config_(?!local_prefix)))/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), VOXTOOL_GAME_DIR: '', npm_config_prefer_offline: 'true' };
  const shell = (cwd, line) => execSync(line, { cwd: folder.path(cwd), env, encoding: 'utf8', stdio: 'pipe' });
  return { folder, shell };
}

function installAndUse({ folder, shell }, source) {
  shell('user', `npm install --no-audit --no-fund "${source}"`);
  shell('user', 'npx --no voxtool convert node_modules/voxtool/samples/crate.3ds -o crate.kvx --palette builtin');
  shell('user', `node "${repository('node_modules/typescript/bin/tsc')}"`);
  expect(shell('user', 'node use.js').trim()).toBe('5 64');
  expect(folder.text('user/node_modules/voxtool/dist/THIRD-PARTY-NOTICES.txt')).toMatch(/^yargs \d/m);
  expect(existsSync(folder.path('user/node_modules/voxtool/src'))).toBe(false);
}

test('the command and the typed library work when installed from npm pack', { timeout: INSTALL_TIMEOUT }, () => {
  const { folder, shell } = setUp();
  symlinkSync(repository('node_modules'), folder.path('source/node_modules'), 'junction');
  const tarball = shell('source', 'npm pack --silent').trim().split('\n').at(-1);
  installAndUse({ folder, shell }, folder.path('source', tarball));
});

test('and when installed from a git URL', { timeout: INSTALL_TIMEOUT }, () => {
  const { folder, shell } = setUp();
  const settings = '-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false';
  shell('source', `git init -q && git add . && git ${settings} commit -q -m Copy`);
  installAndUse({ folder, shell }, `git+${pathToFileURL(folder.path('source'))}`);
});
