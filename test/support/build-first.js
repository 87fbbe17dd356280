import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { buildKernel } from '../../scripts/build-kernel.js';

/** Tests of the command run the bundle, so it must match the source. Tests of the source use the checked kernel. */
export default async function buildFirst() {
  const bundling = promisify(execFile)(process.execPath, ['scripts/build.js']);
  const [{ stderr }] = await Promise.all([bundling, buildKernel('checked')]);
  process.stderr.write(stderr);
}
