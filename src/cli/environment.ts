/**
 * An environment variable as its user meant it, or nothing if it is empty. `set NAME="C:\My Games" ` in cmd.exe keeps
 * both the quotes and the blank, and so does a path that was copied from Explorer into the system's settings.
 */
export function environmentValue(name: string): string | undefined {
  return process.env[name]?.trim().replace(/^(["'])(.*)\1$/s, '$2') || undefined;
}
