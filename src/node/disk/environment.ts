/**
 * An environment variable as its user meant it, or nothing if it is empty. `set NAME="C:\My Games" ` in cmd.exe keeps
 * both the quotes and the blank, and so does a path that was copied from Explorer into the system's settings.
 */
export function environmentValue(name: string): string | undefined {
  return process.env[name]?.trim().replace(/^(["'])(.*)\1$/s, '$2') || undefined;
}

/** The environment variable that names the installed game. */
export const GAME_DIR_VARIABLE = 'VOXTOOL_GAME_DIR';

/** The installed game as the environment names it, if it does. */
export const usualGameDir = (): string | undefined => environmentValue(GAME_DIR_VARIABLE);
