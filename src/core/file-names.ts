// File names as the strictest systems see them, so that what works on one works on all.

/** The form in which two names are equal if Windows or macOS would take them for one. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase();
}

/** Whether a name is one under which voxtool keeps a file that it replaced, such as `a.kvx.bak` or `a.kvx.2.bak`. */
export function isBackup(path: string): boolean {
  return /[^/]\.[^./]+\.bak$/i.test(path);
}

/** Names that Windows takes for devices, whatever their extension. */
const DEVICE = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(\.|$)/i;

/** A name from an archive as a relative path that every system can write and that cannot leave its folder. */
export function safePath(name: string): string {
  const parts = name.split(/[\\/]/).filter((part) => part !== '' && part !== '.');
  return parts.map(safeName).join('/') || '_';
}

/** Windows drops a last dot or space, which would make `..` of `.. `. */
function safeName(name: string): string {
  const safe = name.replace(/[<>:"|?*\p{Cc}]|[. ]$/gu, '_');
  return DEVICE.test(safe) ? `_${safe}` : safe;
}
