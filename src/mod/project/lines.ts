// A project may lie in several files. One number tells both the file and the line, until it is shown to the user.

import { baseName } from '../../core/paths.js';
import type { Project } from './project.js';

/** The lines of the first of the `model-files` count from this number, those of the second from twice it, and so on. */
export const LINES_PER_FILE = 10_000_000;

/** The paths of a project's own text. */
export type ProjectPaths = Pick<Project, 'path' | 'modelFiles'>;

/** The file, and the line in it, that a project's `line` stands for. */
export function placeOf({ path, modelFiles }: ProjectPaths, line?: number): { file: string; line?: number } {
  const file = modelFiles[Math.floor((line ?? 0) / LINES_PER_FILE) - 1] ?? path;
  return { file, line: line && line % LINES_PER_FILE };
}

/** "line 12", with its file if that is not the one of line `from`. */
export function lineInWords(paths: ProjectPaths, line: number, from: number): string {
  const place = placeOf(paths, line);
  return `line ${place.line}${place.file === placeOf(paths, from).file ? '' : ` of ${baseName(place.file)}`}`;
}
