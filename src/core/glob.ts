// Globs are matched here against names, and not by a library against the disk, because they reach into archives.

/** Whether `text` has wildcards. */
export function isGlob(text: string): boolean {
  return /[*?]|\[.+\]|\{.*,.*\}/.test(text);
}

/** The test for a glob with `*`, `**`, `?`, `[a-z]`, `[!a-z]` and `{a,b}`, in any letter case and with either slash. */
export function globMatcher(glob: string): (path: string) => boolean {
  const pattern = new RegExp(`^${translate(glob.replaceAll('\\', '/').normalize())}$`, 'is');
  return (path) => pattern.test(path.normalize());
}

function translate(glob: string): string {
  return glob.replace(/(?:\*\*\/)+|\*+|\?|\[[^\]/]+\]|\{[^{}]*,[^{}]*\}|[.+^$()|[\]{}]/g, (token) => {
    if (token.endsWith('**/')) return '(?:.*/)?';
    if (token.startsWith('*')) return token === '*' ? '[^/]*' : '.*';
    if (token === '?') return '[^/]';
    if (token.length === 1) return `\\${token}`;
    const inside = token.slice(1, -1);
    return token.startsWith('{') ? `(?:${inside.split(',').map(translate).join('|')})` : characterClass(inside);
  });
}

/** A range that runs backwards, as in `[z-a]`, is taken as three characters. */
function characterClass(inside: string): string {
  const members = inside.replace(/^[!^]/, '').replace(/(.)-(.)|./gs, (all, from?: string, to?: string) => {
    const escaped = Array.from(all, (character) => character.replace(/[-^[]/, '\\$&'));
    return from && to && from <= to ? `${escaped[0]}-${escaped[2]}` : escaped.join('');
  });
  return `[${/^[!^]/.test(inside) ? '^/' : ''}${members}]`;
}
