// The page's side of the server's routes. It works in workers too. Bad input comes back as a `VoxtoolError`.

import { type Outcome, unwrap, VoxtoolError } from '../../core/errors.js';
import { TOKEN_HEADER } from '../shared/protocol.js';
import { fromWire, toWire } from '../shared/wire.js';

/** Gets a route's answer. Keys of `query` without a value are left out. */
export function get<T>(route: string, query: Record<string, string | undefined> = {}): Promise<T> {
  const given = Object.entries(query).filter((pair): pair is [string, string] => pair[1] !== undefined);
  return call(`/api/${route}?${new URLSearchParams(given)}`);
}

/** Posts to the server, with the catalogue's token to show where it comes from. */
export function post<T>(route: string, token: string, body: unknown): Promise<T> {
  return call(`/api/${route}`, { method: 'POST', headers: { [TOKEN_HEADER]: token }, body: new Blob([toWire(body)]) });
}

async function call<T>(address: string, options?: RequestInit): Promise<T> {
  const response = await fetch(address, options).catch(() => undefined);
  if (response?.ok) return unwrap(fromWire<Outcome<T>>(await response.arrayBuffer()));
  throw new VoxtoolError('io', 'voxtool does not answer', { hint: restartHint() });
}

/** The browser keeps unsaved work for this address only, so the way back to it is the same port. */
export const restartHint = (): string =>
  `To go on in this page, run "voxtool view --port ${location.port}" on the same files.`;
