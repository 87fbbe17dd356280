import { VoxtoolError } from '../../core/errors.js';
import { findFormat } from '../../core/format.js';
import type { FileLookup } from '../../core/lookup.js';
import { plural } from '../../core/text.js';
import { oneOf, xyz } from '../../core/values.js';
import type { Vec3 } from '../../core/vec.js';
import { MAP_FORMAT, readMap } from '../../formats/game/map.js';
import { loadMesh } from '../../formats/mesh/index.js';
import { compileLevel } from '../../level/compile.js';
import { openDoors } from '../../level/doors.js';
import { toFileSpace } from '../../level/frame.js';
import { levelFromMap } from '../../level/from-map.js';
import { levelFromMesh } from '../../level/from-mesh.js';
import { shareFullVis } from '../../level/full-vis.js';
import { type CompiledLevel, isDrawn, type Level } from '../../level/level.js';
import { meanVisibleLeaves } from '../../level/queries.js';
import { findInputs } from '../../node/disk/inputs.js';
import { map } from '../../node/workers/pool.js';
import { TASKS } from '../../node/workers/tasks.js';
import { defineCommand } from '../arguments/command.js';
import { JOBS_OPTION } from '../arguments/options.js';
import type { Terminal } from '../terminal/terminal.js';

/** `voxtool bsp`. */
export default defineCommand({
  operands: 'LEVEL...',
  about: 'A level is a Build or Blood map, or any mesh. Folders and archives are searched for maps. A leak exits 1.',
  options: {
    start: { describe: "A point inside the level, in the file's own coordinates", type: xyz },
    vis: { describe: 'How tightly to work out what each leaf sees', type: oneOf(['fast', 'full']), default: 'fast' },
    openDoors: { describe: "Open a map's closed doors first" },
    ...JOBS_OPTION,
  },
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
        const level = compileLevel(await loadLevel(path, lookup, options));
        if (options.vis === 'full' && !level.leak) level.pvs = await fullVisInWorkers(level, terminal);
        report(level, name, terminal);
      } catch (error) {
        terminal.error(error, name);
      }
    }
  },
});

async function loadLevel(
  path: string,
  lookup: FileLookup,
  options: { start?: Vec3; openDoors?: boolean },
): Promise<Level> {
  const bytes = lookup.read(path);
  if (findFormat([MAP_FORMAT], bytes, path)) {
    const map = readMap(bytes);
    return levelFromMap(options.openDoors ? openDoors(map) : map, options);
  }
  const mesh = await loadMesh(path, lookup, { allowMissingSkins: true });
  return levelFromMesh(mesh.pose(mesh.defaultFrame), options);
}

function fullVisInWorkers(level: CompiledLevel, terminal: Terminal): Promise<Uint32Array> {
  return shareFullVis(
    level,
    (job, batches, onProgress) => map(TASKS.vis, batches, job, { onProgress }),
    (done, total) => void terminal.progress(done, total, 'portals'),
  );
}

function report(level: CompiledLevel, file: string, terminal: Terminal): void {
  const { openLeaves, overlaps } = level;
  const round = (value: number): number => Math.round(value * 1000) / 1000;
  const leak = level.leak?.map((point) => toFileSpace(level.frame, point).map(round)) ?? null;
  const faces = level.faces.filter(isDrawn).length;
  const [nodes, portals, seen] = [level.nodes.length / 3, level.portals.length, meanVisibleLeaves(level)];
  const counts = [
    plural(faces, 'face'),
    plural(nodes, 'node'),
    plural(openLeaves, 'open leaf', 'open leaves'),
    plural(portals, 'portal'),
  ];
  terminal.result(
    { file, faces, nodes, openLeaves, portals, meanVisibleLeaves: round(seen), leak, overlaps },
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
