import { spawn } from 'node:child_process';

/** Opens an address in the user's browser, and calls `onFailure` if there is none to be had. */
export function openBrowser(url: string, onFailure: () => void): void {
  const [command, ...args] =
    process.platform === 'win32'
      ? ['rundll32', 'url.dll,FileProtocolHandler']
      : [process.platform === 'darwin' ? 'open' : 'xdg-open'];
  spawn(command, [...args, url], { stdio: 'ignore', detached: true, windowsHide: true })
    .on('error', onFailure)
    .on('exit', (status) => status && onFailure())
    .unref();
}
