/** The ways to ask for help. */
export const HELP_FLAGS = ['--help', '-h', '/?'];

/** Whether one of them stands before any `--`. */
export function asksForHelp(args: readonly string[]): boolean {
  const end = args.indexOf('--');
  return args.slice(0, end < 0 ? undefined : end).some((arg) => HELP_FLAGS.includes(arg));
}
