import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const repository = fileURLToPath(new URL('../..', import.meta.url));

/** Under `npm run` or a git hook, the environment points npm at the repository. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(GIT_|npm_(?!config_(?!local_prefix)))/.test(name)),
  ),
  npm_config_prefer_offline: 'true',
};

/**
 * Runs a line in the shell as a user would, and gives what it printed.
 * @type {(cwd: string, line: string, moreEnv?: Record<string, string>) => string}
 */
export const shell = (cwd, line, moreEnv) =>
  execSync(line, { cwd, env: { ...env, ...moreEnv }, encoding: 'utf8', stdio: 'pipe' });

/**
 * Packs the project as it is built, and installs the tarball in `folder/user`, which it returns. It packs a copy with
 * no `prepare` script, since npm would build again under whoever is running `dist`. `installEnv` is for `npm install`.
 * @type {(folder: string, installEnv?: Record<string, string>) => string}
 */
export function installPackage(folder, installEnv) {
  const [source, user] = [join(folder, 'source'), join(folder, 'user')];
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(repository, 'package.json'), 'utf8'));
  for (const name of [...manifest.files.filter((name) => !name.startsWith('!')), 'README.md', 'LICENSE']) {
    cpSync(join(repository, name), join(source, name), { recursive: true });
  }
  writeFileSync(join(source, 'package.json'), JSON.stringify(manifest));
  shell(repository, `npx --no -- tsc --emitDeclarationOnly --outDir "${join(source, 'dist/types')}"`);
  const tarball = shell(source, 'npm pack --silent').trim();

  mkdirSync(user, { recursive: true });
  writeFileSync(join(user, 'package.json'), '{ "type": "module", "private": true }');
  shell(user, `npm install --no-audit --no-fund "${join(source, tarball)}"`, installEnv);
  return user;
}
