// What the scripts that a build writes have in common.

import type { Project, ProjectModel } from '../project/project.js';

/** What each script says of itself. */
export const WRITTEN_BY = 'Written by voxtool build. Change the project file, and not this one.';

/** Lines with DOS's line ends, which every port and Notepad take. */
export const dosText = (lines: readonly string[]): Uint8Array => new TextEncoder().encode([...lines, ''].join('\r\n'));

/** A script of these lines below a heading. */
export function scriptBytes({ title, modVersion, author, description }: Project, lines: readonly string[]): Uint8Array {
  const name = [title, modVersion && `version ${modVersion}`].filter(Boolean).join(', ');
  const about = [name, author && `By ${author}`, description].flatMap(commentLines);
  return dosText([...about, `// ${WRITTEN_BY}`, '', ...lines]);
}

/** The lines of each model, below its heading if that is not the one before's. */
export function inSections(statements: readonly { model: ProjectModel; lines: string[] }[]): string[] {
  return statements.flatMap(({ model, lines }, at) => {
    const isNewSection = model.heading !== statements[at - 1]?.model.heading;
    return isNewSection ? [...(at > 0 ? [''] : []), ...commentLines(model.heading), ...lines] : lines;
  });
}

/** A user's text as comments, a line each. Whatever a port might take for the end of a comment is made harmless. */
export function commentLines(text = ''): string[] {
  const lines = text.trim() === '' ? [] : text.trim().split(/\r\n|[\r\n\u2028\u2029]/);
  return lines.map((line) => `// ${line.replace(/\p{Cc}+/gu, ' ').replaceAll('*/', '* /')}`.trimEnd());
}

/** A statement with a user's text beside it. */
export const withNote = (statement: string, note?: string): string => [statement, ...commentLines(note)].join(' ');

/** A scale for a script. GZDoom refuses one without a decimal point. */
export function decimal(value: number): string {
  return value.toFixed(6).replace(/(?<=\.\d+?)0+$/, '');
}
