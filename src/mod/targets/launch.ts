// The command that starts a port with a mod. A target words it before it is known where the mod will lie.

import { baseName, folderOf } from '../../core/paths.js';
import type { Launch } from '../../ports/types.js';

/** What stands for the output in a target's command and instructions: its path, or that path's folder or last part. */
export const OUTPUT = { path: '<path>', folder: '<folder>', name: '<name>' } as const;

/** `text` with the output's own `path` in place of the marks of {@link OUTPUT}. */
export function withOutput(text: string, path: string): string {
  const parts: Record<string, string> = {
    [OUTPUT.path]: path,
    [OUTPUT.folder]: folderOf(path),
    [OUTPUT.name]: baseName(path),
  };
  return text.replace(/<\w+>/g, (mark) => parts[mark] ?? mark);
}

/** The words that start a port, with the switches for which there are `values`. */
export function launchCommand(
  launch: Launch | undefined,
  values: { addDef?: string; cacheSize?: number } = {},
): string[] | undefined {
  const switches = (['addDef', 'cacheSize'] as const).flatMap((key) => {
    const words = (values[key] && launch?.[key]?.split(' ')) || [];
    return words.map((word) => word.replace('<value>', () => String(values[key])));
  });
  return launch && [...launch.command.split(' '), ...switches];
}
