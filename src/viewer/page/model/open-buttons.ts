// Buttons that open a file for some control, and leave the selection as it is.

import type { DropResult, SentFile } from '../../shared/protocol.js';
import { post } from '../api.js';
import type { Host } from '../host.js';
import { button } from '../shell/controls.js';
import { pickFiles } from '../shell/dom.js';
import { sentFile } from '../shell/drop.js';
import { icon } from '../shell/icons.js';
import { toast, toastError } from '../shell/messages.js';
import { refreshCatalogue } from '../shell/selection.js';

/** Opens a palette, and gives its id to `use`. */
export function paletteButton(host: Host, use: (id: string) => void): HTMLElement {
  return openButton(host, 'Open a palette file', (file, token) => post<string>('palette', token, file), use);
}

/** Opens a model or a pack, and gives the id of the first model to `use`. */
export function modelButton(host: Host, use: (id: string) => void): HTMLElement {
  async function send(file: SentFile, token: string): Promise<string | undefined> {
    const { selected, problems } = await post<DropResult>('drop', token, { files: [file], port: host.page.state.port });
    if (selected === undefined) toast(problems[0] ?? { file: file.name, message: 'it holds no model' });
    return selected;
  }
  return openButton(host, 'Open a model or a pack to stand beside it', send, use);
}

function openButton(
  { page, stage }: Host,
  tip: string,
  send: (file: SentFile, token: string) => Promise<string | undefined>,
  use: (id: string) => void,
): HTMLElement {
  async function open(file: File): Promise<void> {
    const id = await send(await sentFile(file.name, file), page.state.catalogue.token);
    await refreshCatalogue(page);
    if (id !== undefined) use(id);
  }
  return button(icon('folder'), tip, async () => {
    const [file] = await pickFiles({ multiple: false });
    await stage.during(() => open(file).catch(toastError));
  });
}
