import { absolutePath } from '../../node/user-paths.js';
import { Library } from '../../node/view/library.js';
import { openBrowser } from '../../node/view/open-browser.js';
import { packageFile } from '../../node/view/package-files.js';
import { ROUTE_MAKERS } from '../../node/view/routes.js';
import { startServer } from '../../node/view/server.js';
import { chosenPalette } from '../chosen-palette.js';
import { defineCommand } from '../command.js';
import { PALETTE_OPTIONS, TARGET_OPTION } from '../options.js';
import { text, wholeNumber } from '../values.js';

/** `voxtool view`. */
export default defineCommand({
  operands: '[FILE...]',
  about:
    'It takes voxel files, meshes, folders, archives, DEF files and projects, and shows the samples if given none. ' +
    'The page follows the files as they change, until Ctrl-C ends the command.',
  options: {
    map: { describe: "Walk through this map, which may lie in the game's archives", type: text('FILE') },
    port: { describe: 'Listen on this network port, and not on any free one', type: wholeNumber(0, 65535) },
    noOpen: { describe: 'Print the address, and open no browser' },
    ...PALETTE_OPTIONS,
    target: { ...TARGET_OPTION.target, describe: 'The port in which models are shown at first' },
  },
  examples: [
    ['view crate.kvx', 'See a model as the game will draw it'],
    ['view crate.3ds --game-dir C:/Blood', "See a mesh as voxels in the game's palette, again at each export"],
    ['view mod.zip', 'Browse a whole pack'],
  ],
  async run(call) {
    const { operands, options, terminal } = call;
    const library = new Library({
      operands: operands.length > 0 ? operands : [packageFile('samples')],
      map: options.map,
      gameDir: options.gameDir && absolutePath(options.gameDir),
      palette: await chosenPalette(call),
      port: options.target,
    });
    const url = await startServer({
      port: options.port ?? 0,
      pageFolder: packageFile('dist/viewer'),
      routes: await Promise.all(ROUTE_MAKERS.map((make) => make(library))),
      token: library.token,
      subscribe: () => () => {},
    });
    terminal.result({ url }, url);
    terminal.say('The viewer is running. Ctrl-C stops it.');
    if (!options.noOpen)
      openBrowser(url, () => terminal.note('no browser could be started, so open the address yourself'));
  },
});
