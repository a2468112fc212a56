import { parseArgs, type ParseArgsOptionDescriptor } from 'node:util';

/** Where and how a subcommand was run. */
export type Invocation = { folder: string; env: NodeJS.ProcessEnv; args: string[] };

/** Flags as parseArgs takes them. A value has to match its flag's `pattern`. */
type Flags = Record<string, ParseArgsOptionDescriptor & { pattern?: RegExp }>;

export const SECONDS = { type: 'string', pattern: /^\d{1,6}$/ } as const;

/** Prints the usage and the fault as an error, and gives the exit code. No argument is echoed: it may be a key. */
export function misused(usage: string, fault?: string): number {
  process.stderr.write(fault ? `${usage}\n${fault}\n` : usage);
  return 2;
}

/** A subcommand's flags and other arguments, or its exit code after the usage has been printed. */
export function readArguments<const Options extends Flags>(args: string[], options: Options, usage: string) {
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (flags.includes('--help') || flags.includes('-h')) {
    process.stdout.write(usage);
    return 0;
  }
  const fits = ([name, value]: [string, unknown]) => options[name]?.pattern?.test(String(value)) ?? true;
  try {
    const read = parseArgs({ args, options, allowPositionals: true });
    const [unfit] = Object.entries(read.values).find((flag) => !fits(flag)) ?? [];
    return unfit ? misused(usage, `--${unfit} cannot take that value.`) : read;
  } catch (error) {
    const isUnknown = (error as NodeJS.ErrnoException).code === 'ERR_PARSE_ARGS_UNKNOWN_OPTION';
    return misused(usage, isUnknown ? 'There is no such option.' : 'An option lacks its value, or takes none.');
  }
}

/** The same for a subcommand that takes only flags. */
export function readFlags<const Options extends Flags>(args: string[], options: Options, usage: string) {
  const read = readArguments(args, options, usage);
  if (typeof read === 'number') return read;
  return read.positionals.length === 0 ? read.values : misused(usage, 'This command takes only options.');
}

/** Text without the control characters by which a name from outside could drive the terminal. */
export const printable = (text: string): string => text.replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, ' ');
