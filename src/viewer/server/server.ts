// The viewer's HTTP server. No address names a file on disk: the page's own files are a fixed list, and the rest are routes.

import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { attempt, VoxtoolError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { option, type Spelling, spell } from '../../core/option-names.js';
import { extensionOf, joinPath } from '../../core/paths.js';
import { codeOf, onDisk } from '../../node/disk/system-errors.js';
import { TOKEN_HEADER } from '../shared/protocol.js';
import { fromWire, toWire } from '../shared/wire.js';

/** What the page can ask for, as `/api/NAME`. Each gives plain data with typed arrays, or throws. */
export interface Routes {
  /** These get the address's query. */
  get?: Record<string, (query: Record<string, string>) => unknown>;
  /** These get what the page sent. Only the viewer's own page can call them. */
  post?: Record<string, (body: never) => unknown>;
}

/** What to serve. */
export interface ServerOptions {
  /** 0 picks a free one. */
  port: number;
  /** The folder of the bundled page. */
  pageFolder: string;
  routes: Routes[];
  /** How the page is to name options. */
  spelling: Spelling;
  /** The secret that a POST must carry. */
  token: string;
  /** Calls `tell` after each change, until the function that it returns is called. */
  subscribe(tell: () => void): () => void;
}

const LOOPBACK = '127.0.0.1';

const CONTENT_TYPES: Record<string, string> = {
  html: 'text/html; charset=utf-8',
  css: 'text/css',
  js: 'text/javascript',
  svg: 'image/svg+xml',
};

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy':
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

/** Starts serving on loopback, and gives the page's address. */
export async function startServer(options: ServerOptions): Promise<string> {
  const page = readPage(options.pageFolder);
  const server = createServer((request, response) => {
    answer(request, response, page, options).catch(() => response.destroy());
  });
  await new Promise<void>((resolve, reject) => {
    server.once('error', (error) => reject(listeningError(error, options.port)));
    server.listen(options.port, LOOPBACK, resolve);
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

function readPage(folder: string): Map<string, Uint8Array> {
  return onDisk('read', folder, () => {
    return new Map(readdirSync(folder).map((name) => [`/${name}`, readFileSync(joinPath(folder, name))]));
  });
}

function listeningError(error: Error, port: number): VoxtoolError {
  const cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use' : (codeOf(error) ?? error.message);
  return new VoxtoolError('io', `cannot listen on port ${port}: ${cause}`, {
    hint: `Leave out ${option('port')}, and voxtool picks a free one.`,
  });
}

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  page: Map<string, Uint8Array>,
  { routes, spelling, token, subscribe }: ServerOptions,
): Promise<void> {
  const send = (status: number, type: string, body: string | Uint8Array): void =>
    void response.writeHead(status, { ...HEADERS, 'content-type': type }).end(body);
  const refusal = refusalOf(request, token);
  if (refusal) return send(403, 'text/plain', refusal);

  const { pathname, searchParams } = new URL(request.url ?? '/', `http://${LOOPBACK}`);
  if (pathname === '/events') {
    response.writeHead(200, { ...HEADERS, 'content-type': 'text/event-stream' }).flushHeaders();
    response.on(
      'close',
      subscribe(() => response.write('data: changed\n\n')),
    );
    return;
  }

  const isPost = request.method === 'POST';
  const named = routes.flatMap(({ get = {}, post = {} }) => Object.entries(isPost ? post : get));
  const route = named.find(([name]) => pathname === `/api/${name}`)?.[1];
  if (route) {
    const reply = await attempt(async () =>
      route((isPost ? await bodyOf(request) : Object.fromEntries(searchParams)) as never),
    );
    return send(
      200,
      'application/octet-stream',
      toWire(reply, (text) => spell(text, spelling)),
    );
  }

  const name = pathname === '/' ? '/index.html' : pathname;
  const file = page.get(name);
  if (file) send(200, CONTENT_TYPES[extensionOf(name)], file);
  else send(404, 'text/plain', 'There is nothing at this address.');
}

/** Why a request is not served, if it is not. Another site can reach loopback through the user's browser. */
function refusalOf({ method, headers, socket }: IncomingMessage, token: string): string | undefined {
  const suffix = socket.localPort === 80 ? '' : `:${socket.localPort}`;
  const isOwnHost = [LOOPBACK, 'localhost'].some((name) => headers.host === name + suffix);
  if (!isOwnHost) return 'The viewer answers only at its own address.';
  const isOwnPage = headers.origin === `http://${headers.host}`;
  const isAllowed =
    method === 'GET'
      ? isOwnPage || headers.origin === undefined
      : method === 'POST' && isOwnPage && headers[TOKEN_HEADER] === token;
  return isAllowed ? undefined : 'The viewer takes this only from its own page.';
}

async function bodyOf(request: IncomingMessage): Promise<unknown> {
  const length = Number(request.headers['content-length']);
  if (!(length <= LIMITS.memberBytes)) {
    throw new VoxtoolError('limit', 'that is too much to send', { hint: 'Name the files on the command line.' });
  }
  const bytes = new Uint8Array(length);
  let at = 0;
  for await (const chunk of request) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return fromWire(bytes.buffer);
}
