// Compiles src/kernel to WebAssembly, as a module in dist/kernel whose default export is its bytes.

import { mkdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const COMMON = [
  ...['src/kernel/index.ts', '--outFile', 'kernel.wasm', '--enable', 'simd'],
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

/** A module needs no loader in any bundler. Node's way to decode is much the quicker. */
const moduleOf = (bytes) => `const text = '${Buffer.from(bytes).toString('base64')}';
export default globalThis.Buffer?.from(text, 'base64') ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
`;

export async function buildKernel(variant) {
  mkdirSync('dist/kernel', { recursive: true });
  const writeFile = (_, bytes) => writeFileSync(`dist/kernel/${variant}.js`, moduleOf(bytes));
  const { error } = await asc.main([...COMMON, ...VARIANTS[variant]], { writeFile, stderr: process.stderr });
  if (error) throw error;
}
