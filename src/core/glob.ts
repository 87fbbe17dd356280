// Globs are matched against names, and not against the disk, because they reach into archives.

import picomatch from 'picomatch/posix.js';

/** Whether `text` has wildcards. */
export function isGlob(text: string): boolean {
  return /[*?]|\[.+\]|\{.*,.*\}/.test(text);
}

/** The test for a glob with `*`, `**`, `?`, `[a-z]`, `[!a-z]` and `{a,b}`, in any letter case and with either slash. */
export function globMatcher(glob: string, { heedsCase = false } = {}): (path: string) => boolean {
  if (glob === '') return (path) => path === '';
  const pattern = glob
    .replaceAll('\\', '/')
    .normalize()
    // Picomatch would read these as syntax: all but the braces around a choice are parts of names.
    .replace(/\{[^{}]*,[^{}]*\}|[{}]/g, (token) => (token.length > 1 ? token : `\\${token}`))
    .replace(/[()|"+]|\[(?=\])/g, '\\$&')
    // It refuses a range that runs backwards, and takes `**` beside a letter for `*`.
    .replace(/(?<=\[[^\]]*(.))-(?=(.)[^[]*\])/g, (dash, from, to) => (from > to ? '\\-' : dash))
    .replace(/\*\*+(?![*/])/g, '{*,*/**/*}')
    .replace(/(?<=[^/*])\*\*+\//g, '{,*/,*/**/*/}');
  const matches = picomatch(pattern, { nocase: !heedsCase, dot: true, posix: true, nonegate: true, fastpaths: false });
  return (path) => matches(path.normalize());
}
