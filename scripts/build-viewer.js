// Bundles the viewer's page into dist/viewer, as one flat folder.

import { rmSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';

/** Builds the page and gives esbuild's metafile. Each `NAME.worker.ts` becomes `NAME.worker.js`. */
export async function buildViewer() {
  const files = globSync([
    'src/viewer/page/{index.html,icon.svg,main.ts}',
    'src/viewer/page/diff/{diff.html,review.ts}',
    'src/viewer/**/*.worker.ts',
  ]);
  const styles = globSync('src/viewer/**/*.css').sort();
  const common = { bundle: true, minify: true, outdir: 'dist/viewer', logLevel: 'warning' };
  rmSync(common.outdir, { recursive: true, force: true });
  const [{ metafile }] = await Promise.all([
    build({
      ...common,
      entryPoints: Object.fromEntries(files.sort().map((file) => [basename(file, extname(file)), file])),
      loader: { '.html': 'copy', '.svg': 'copy' },
      format: 'esm',
      target: 'es2022',
      splitting: true,
      external: ['node:*'],
      metafile: true,
    }),
    build({
      ...common,
      outdir: undefined,
      outfile: `${common.outdir}/style.css`,
      stdin: { contents: styles.map((file) => `@import "./${file}";`).join('\n'), loader: 'css', resolveDir: '.' },
      target: ['chrome110', 'firefox115', 'safari16'],
    }),
  ]);
  return metafile;
}
