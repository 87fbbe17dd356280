// Putting a KVX that was edited by hand in place of the source that it was made from.

import { dashed } from '../../core/options.js';
import { asBytes, editBytes, lineEndOf } from '../../formats/game/script-edit.js';
import { LINES_PER_FILE } from './lines.js';
import { projectText } from './migration.js';
import { conversionKeys, layersOf, type ModelEntry } from './project.js';
import { readToml } from './toml.js';

/**
 * A project file in which a model takes the KVX `source` as it is. The keys that made it stay as comments. There is none
 * unless the model is a `[[model]]` of that file whose keys have a line each.
 */
export function withEditedSource(bytes: Uint8Array, entry: ModelEntry, source: string): Uint8Array | undefined {
  const sourceLine = entry.lines.source;
  if (entry.list || sourceLine === undefined || sourceLine >= LINES_PER_FILE) return undefined;
  const outdated = layersOf([entry]).flatMap(({ settings, lines }) =>
    ['source', 'asIs', ...conversionKeys(settings)]
      .filter((key) => key in settings)
      .map((key) => ({ key: dashed(key), line: Reflect.get(lines, key) as number })),
  );

  let isPlain = true;
  const edited = editBytes(bytes, (text) => {
    const lines = text.split('\n');
    for (const { key, line } of outdated) {
      isPlain &&= new RegExp(`^\\s*(\\w+\\.)?${key}\\s*=`).test(lines[line - 1] ?? '');
      lines[line - 1] = `# ${lines[line - 1]}`;
    }
    const added = [`source = ${asBytes(JSON.stringify(source))}`, 'as-is = true', lines[sourceLine - 1]];
    return lines.with(sourceLine - 1, added.join(lineEndOf(text))).join('\n');
  });
  return isPlain && readToml(projectText(edited)).mistakes.length === 0 ? edited : undefined;
}
