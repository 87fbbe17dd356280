import { VoxtoolError } from '../../core/errors.js';
import { plural } from '../../core/text.js';
import { MAP_FORMAT } from '../../formats/game/map.js';
import { shareFullVis } from '../../level/full-vis.js';
import type { CompiledLevel } from '../../level/level.js';
import { findInputs } from '../../node/disk/inputs.js';
import { map } from '../../node/workers/pool.js';
import { TASKS } from '../../node/workers/tasks.js';
import { describeLevel, LEVEL_OPTIONS, type LevelReport } from '../../operations/level.js';
import { defineCommand } from '../arguments/command.js';
import { JOBS_OPTION } from '../arguments/options.js';
import type { Terminal } from '../terminal/terminal.js';

/** `voxtool bsp`. */
export default defineCommand({
  operands: 'LEVEL...',
  about: 'A level is a Build or Blood map, or any mesh. Folders and archives are searched for maps. A leak exits 1.',
  options: { ...LEVEL_OPTIONS, ...JOBS_OPTION },
  examples: [
    ['bsp E1M1.MAP', 'Compile a map, and list the sectors that overlap'],
    ['bsp DUKE3D.GRP/E1L1.MAP --vis full', 'Compile a map inside an archive, with full vis'],
    ['bsp castle.obj --start 256,64,192', 'Find out whether a mesh is sealed round a point'],
  ],
  async run({ operands, options, terminal, lookup }) {
    const { inputs, errors } = findInputs(operands, { what: 'maps', extensions: MAP_FORMAT.extensions }, lookup);
    for (const error of errors) terminal.error(error);
    for (const { path, name } of inputs) {
      try {
        report(
          await describeLevel(path, lookup, options, (level) => fullVisInWorkers(level, terminal)),
          name,
          terminal,
        );
      } catch (error) {
        terminal.error(error, name);
      }
    }
  },
});

function fullVisInWorkers(level: CompiledLevel, terminal: Terminal): Promise<Uint32Array> {
  return shareFullVis(
    level,
    (job, batches, onProgress) => map(TASKS.vis, batches, job, { onProgress }),
    terminal.progressOf('portals'),
  );
}

function report(level: LevelReport, file: string, terminal: Terminal): void {
  const { faces, nodes, openLeaves, portals, meanVisibleLeaves: seen, overlaps } = level;
  const round = (value: number): number => Math.round(value * 1000) / 1000;
  const leak = level.leak?.map((point) => point.map(round)) ?? null;
  const counts = [
    plural(faces, 'face'),
    plural(nodes, 'node'),
    plural(openLeaves, 'open leaf', 'open leaves'),
    plural(portals, 'portal'),
  ];
  terminal.result(
    { file, ...level, meanVisibleLeaves: round(seen), leak },
    `${file}: ${counts.join(', ')}${leak ? '' : `; a leaf sees ${seen.toFixed(1)} on average`}`,
  );
  if (overlaps.length > 0) {
    terminal.note(`these sectors share a volume: ${overlaps.map((pair) => pair.join(' and ')).join(', ')}`, file);
  }
  if (!leak) return;
  const hint = 'Close the hole that this trail goes through, or give a --start that lies inside the level.';
  const trail = leak.map((point) => point.join(',')).join(' → ');
  terminal.error(new VoxtoolError('damaged', `the level leaks: ${trail}`, { hint }), file);
}
