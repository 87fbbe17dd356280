import { execFileSync } from 'node:child_process';

/** Tests of the command run the bundle, so it must match the source. */
export default function buildFirst() {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
}
