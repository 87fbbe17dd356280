// Commands for the user to paste. Each word must reach the program as it is, whatever a folder is called.

/** A command as it is typed. It names its `shell` if the system's other one needs another spelling. */
export interface CommandLine {
  line: string;
  shell?: 'cmd.exe' | 'PowerShell';
}

/** What one of Windows's two shells acts on even between double quotes. A lone `%` names no variable. */
const EXPANDED_ON_WINDOWS = /[$`\u201c-\u201e]|%.*%/;

/** A program and its arguments as one line for the system's shell, or on Windows as two if no one line suits both. */
export function commandLines(words: readonly string[], platform: string = process.platform): CommandLine[] {
  const spelt = (quote: (word: string) => string, isPlain: (word: string) => boolean): string =>
    words.map((word) => (isPlain(word) ? word : quote(word))).join(' ');
  if (platform !== 'win32') return [{ line: spelt(quoteForSh, isPlainInSh) }];
  if (!EXPANDED_ON_WINDOWS.test(words.join(' '))) return [{ line: spelt((word) => `"${word}"`, isPlainOnWindows) }];
  return [
    { line: spelt(quoteForCmd, isPlainOnWindows), shell: 'cmd.exe' },
    { line: spelt(quoteForPowerShell, isPlainOnWindows), shell: 'PowerShell' },
  ];
}

/** Each of {@link commandLines} after `verb`, as in "Run: gzdoom" or "Run in PowerShell: gzdoom". */
export function commandSteps(verb: string, words: readonly string[]): string[] {
  return commandLines(words).map(({ line, shell }) => `${verb}${shell ? ` in ${shell}` : ''}: ${line}`);
}

const isPlainInSh = (word: string): boolean => /^[\w./-][\w./:=-]*$/.test(word);

/** PowerShell reads a bare word that starts with `-` as a parameter, and cuts `-gmod.zip` in two. */
const isPlainOnWindows = (word: string): boolean => /^(-[\w-]+|[\w./\\][\w./:\\-]*)$/.test(word);

const quoteForSh = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** A caret counts only outside the quotes. No path on Windows has a double quote of its own. */
const quoteForCmd = (word: string): string => `"${word.replaceAll('%', '"^%"')}"`;

/** PowerShell takes the typographic single quotes for plain ones. */
const quoteForPowerShell = (word: string): string => `'${word.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
