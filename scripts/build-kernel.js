// Compiles src/kernel to WebAssembly, as a module in dist/kernel whose default export is its bytes.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';

const COMMON = [
  ...['src/kernel/index.ts', '--outFile', 'kernel.wasm', '--enable', 'simd,threads'],
  ...['--importMemory', '--sharedMemory', '--zeroFilledMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
  ...['--runtime', 'stub', '--use', '__new=src/kernel/stack/push'],
  // Only calls between the kernel's own files pass a v128.
  ...['--disableWarning', '112'],
  // Names stay, for profiles and the stack traces of bug reports.
  '--debug',
];

/** The tests use `checked`, which throws where `release` would read or write outside an array. */
const VARIANTS = {
  release: ['--optimizeLevel', '3', '--uncheckedBehavior', 'always', '--noAssert'],
  checked: ['--optimizeLevel', '1'],
};

/** V8 optimizes a function only between its calls, so one that does a piece, a plane or a row of a long loop stays one. */
class KeepLoopBodies {
  afterCompile(module) {
    for (const names of ['*Piece', '*Plane', '*Row']) {
      this.binaryen.setPassArgument('no-inline', names);
      module.runPasses(['no-inline']);
    }
  }
}

/** The second thread's copy starts on memory that is in use, and must not clear the tables in it. */
class DropZeroData {
  afterCompile(module) {
    this.binaryen.setZeroFilledMemory(true);
    module.runPasses(['memory-packing']);
  }
}

/** The import of the memory, whose next byte says whether it is shared. */
const MEMORY_IMPORT = '\x03env\x06memory\x02';

/** A module needs no loader in any bundler. Node's way to decode is much the quicker. */
const moduleOf = (bytes) => `const text = '${Buffer.from(bytes).toString('base64')}';
export default globalThis.Buffer?.from(text, 'base64') ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
export const MEMORY_FLAGS_AT = ${Buffer.from(bytes).indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length};
`;

/** A comment with the digest of all that the kernel is made from: its source, this script and the compiler. */
function sourceComment() {
  const hash = createHash('sha256');
  const inputs = ['src/kernel/**', 'scripts/build-kernel.js', 'node_modules/assemblyscript/package.json'];
  for (const file of globSync(inputs).sort()) hash.update(file).update(readFileSync(file));
  return `// Source: ${hash.digest('hex')}\n`;
}

/** Compiling takes most of a build's time, so a kernel that is up to date stays. */
export async function buildKernel(variant) {
  const path = `dist/kernel/${variant}.js`;
  const comment = sourceComment();
  if (existsSync(path) && readFileSync(path, 'utf8').endsWith(comment)) return;
  const { default: asc } = await import('assemblyscript/asc');
  mkdirSync('dist/kernel', { recursive: true });
  const writeFile = (_, bytes) => writeFileSync(path, moduleOf(bytes) + comment);
  const { error } = await asc.main([...COMMON, ...VARIANTS[variant]], {
    writeFile,
    transforms: [KeepLoopBodies, DropZeroData],
    stderr: process.stderr,
  });
  if (error) throw error;
}
