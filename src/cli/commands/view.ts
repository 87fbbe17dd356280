import { oneOf, text } from '../../core/values.js';
import { SELECTION_OPTIONS } from '../../formats/mesh/selection.js';
import { absolutePath } from '../../node/disk/user-paths.js';
import { LOOK_OPTIONS } from '../../operations/convert/options.js';
import { TARGETS } from '../../ports/index.js';
import { OpenModels } from '../../viewer/server/open-models.js';
import { packageFile } from '../../viewer/server/package-files.js';
import { ROUTE_MAKERS } from '../../viewer/server/routes.js';
import { AVOID_OPTION } from '../../voxel/avoided-indices.js';
import { GRID_OPTIONS } from '../../voxel/fit.js';
import { chosenPalette, paletteOrigin } from '../arguments/chosen-palette.js';
import { defineCommand } from '../arguments/command.js';
import { PALETTE_OPTIONS, SERVER_OPTIONS } from '../arguments/options.js';
import { plainLook } from '../arguments/plain-look.js';
import { asConvertFlag, asFlag } from '../arguments/spelling.js';
import { commandLines } from '../terminal/shell.js';
import { convertCommand } from './view/convert-command.js';
import { servePage } from './view/serve.js';

/** `voxtool view`. */
export default defineCommand({
  operands: '[FILE...]',
  about:
    'It takes voxel files, meshes, pictures, folders, archives, DEF files and projects, and shows the samples if given none. ' +
    'The page follows the files as they change, until Ctrl-C ends the command.',
  options: {
    map: { describe: "Walk through this Build map or mesh. A map may lie in the game's archives", type: text('FILE') },
    ...SERVER_OPTIONS,
    size: { describe: 'Voxels along the longest side of a mesh (64)', type: GRID_OPTIONS.size.type },
    aspect: GRID_OPTIONS.aspect,
    ...SELECTION_OPTIONS,
    ...LOOK_OPTIONS,
    ...AVOID_OPTION,
    ...PALETTE_OPTIONS,
    target: { describe: 'The port to start in, if not the one that the files are for', type: oneOf(TARGETS) },
  },
  examples: [
    ['view crate.kvx', 'See a model as the game will draw it'],
    ['view crate.3ds --game-dir C:/Blood', "See a mesh as voxels in the game's palette, again at each export"],
    ['view skull.gltf --like blood-voxels.zip', "Tune light and tone by eye, starting from a pack's"],
    ['view ogre.glb --hide Shield', 'Play the clips of a figure, and choose its parts'],
    ['view bottle.png', 'Try the shapes of "sculpt" on a sprite'],
    ['view mod.zip', 'Browse a whole pack'],
    ['view mod.zip --map E1M1.MAP --game-dir C:/Blood', "Walk through one of the game's maps with the mod's models"],
  ],
  async run(call) {
    const { operands, options, terminal } = call;
    const { size, aspect, hide, only, fullbrights, avoid } = options;
    const palette = await chosenPalette(call);
    const look = await plainLook(call, palette);
    const openModels = new OpenModels({
      operands: operands.length > 0 ? operands : [packageFile('samples')],
      map: options.map,
      gameDir: options.gameDir && absolutePath(options.gameDir),
      palette,
      paletteOrigin: paletteOrigin(options),
      fullbrights,
      port: options.target,
      convert: { size, aspect, hide, only, ...look, fullbrights, avoid },
      commandLines,
      convertCommand,
    });
    const { models, problems } = openModels.catalogue();
    // With a map, a folder or an archive may be there for its art alone.
    const isForMap = options.map !== undefined && operands.every((operand) => call.lookup.find(absolutePath(operand)));
    const isHopeless = models.length === 0 && problems.length > 0 && !isForMap;
    for (const problem of problems) {
      if (isHopeless) terminal.fail({ ...problem, code: 'missing' });
      else terminal.note(problem.message, problem.line ? `${problem.file}:${problem.line}` : problem.file);
    }
    if (isHopeless) return;
    if (operands.length === 0) terminal.say('These are the samples. "voxtool view ." shows the files of this folder.');

    await servePage(call, {
      routes: await Promise.all(ROUTE_MAKERS.map((make) => make(openModels))),
      spelling: (key, value) => (key in options ? asFlag : asConvertFlag)(key, value),
      token: openModels.token,
      subscribe: (tell) => openModels.subscribe(tell),
    });
  },
});
