// The options that commands share. Each is an object to spread into a command's own.

import { existsSync } from 'node:fs';
import { FULLBRIGHTS_OPTION } from '../../core/palette.js';
import { text, where, wholeNumber } from '../../core/values.js';
import { GAME_DIR_VARIABLE } from '../../node/disk/environment.js';
import { absolutePath, PATH_HINT } from '../../node/disk/user-paths.js';

/** Every command has these without asking. */
export const REPORT_OPTIONS = {
  json: { describe: 'Print one JSON object a line, and nothing else' },
  quiet: { describe: 'Print only errors', short: 'q' },
} as const;

/** For a command that works on several cores. */
export const JOBS_OPTION = {
  jobs: { describe: 'Use at most this many cores, and not all', type: wholeNumber(1, 1024), short: 'j' },
} as const;

/** For a command that writes files. */
export const OUTPUT_OPTIONS = {
  output: { describe: 'The file or folder to write', type: text('PATH'), short: 'o' },
  dryRun: { describe: 'Show what would be written, and write nothing' },
} as const;

/** For a command that turns each input into an output. */
export const BATCH_OPTIONS = {
  ...OUTPUT_OPTIONS,
  inPlace: { describe: 'Replace each input with its result', conflicts: ['output'] },
  ...JOBS_OPTION,
} as const;

/** For a command that reads the installed game. */
export const GAME_DIR_OPTION = {
  gameDir: {
    describe: 'The installed game, which is only ever read',
    type: {
      ...where(text('DIR'), 'a folder that exists', (path) => existsSync(absolutePath(path))),
      hint: PATH_HINT,
    },
    env: GAME_DIR_VARIABLE,
  },
} as const;

/** For a command that matches colours to a palette. */
export const PALETTE_OPTIONS = {
  palette: {
    describe: 'A palette file, a model, indexed picture or archive that holds one, a game folder, or "builtin"',
    type: text('P'),
  },
  ...FULLBRIGHTS_OPTION,
  ...GAME_DIR_OPTION,
} as const;

/** For a command that serves a page. */
export const SERVER_OPTIONS = {
  port: { describe: 'Listen on this network port, and not on any free one', type: wholeNumber(0, 65535) },
  noOpen: { describe: 'Print the address, and open no browser' },
} as const;
