import { openBrowser } from '../../../viewer/server/open-browser.js';
import { packageFile } from '../../../viewer/server/package-files.js';
import { type ServerOptions, startServer } from '../../../viewer/server/server.js';
import type { Call } from '../../arguments/command.js';

/** The values of `SERVER_OPTIONS`. */
export interface ServerChoices {
  port?: number;
  noOpen: boolean;
}

/** The signals that end the command, with the exit status of each. Ctrl-C is the usual way out, and sets none. */
const SIGNALS = { SIGINT: undefined, SIGHUP: 129, SIGTERM: 143 };

/** Starts the server, prints the address of one of its pages, and opens that in the browser. */
export async function servePage(
  { options, terminal }: Call<ServerChoices>,
  server: Omit<ServerOptions, 'port' | 'pageFolder'>,
  page = '',
): Promise<void> {
  const url =
    (await startServer({ ...server, port: options.port ?? 0, pageFolder: packageFile('dist/viewer') })) + page;
  // Unlike a signal's own way of ending, this lets the dropped files be cleared away.
  for (const [signal, status] of Object.entries(SIGNALS)) {
    process.on(signal, () => process.exit(status ?? process.exitCode));
  }
  terminal.result({ url }, url);
  terminal.say('The viewer is running. Ctrl-C stops it.');
  if (!options.noOpen)
    openBrowser(url, () => terminal.note('no browser could be started, so open the address yourself'));
}
