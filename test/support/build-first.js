import { execFileSync } from 'node:child_process';
import { buildKernel } from '../../scripts/build-kernel.js';

/** Tests of the command run the bundle, so it must match the source. Tests of the source use the checked kernel. */
export default async function buildFirst() {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
  await buildKernel('checked');
}
