import { SetupError } from '../../core/setup-error.ts';
import { which } from '../process/which.ts';

/** A soul's CLI is not installed. Banto can run without it, though that soul can't. */
export class MissingCliError extends SetupError {}

/** The path of a CLI given by path or name. Throws a `MissingCliError` that ends with the fix. */
export async function findCli(title: string, name: string, searchPath: string | undefined, fix: string) {
  const cli = await which(name, searchPath);
  if (cli) return cli;
  throw new MissingCliError(
    `${title} was not found: ${name} is not ${name.includes('/') ? 'a program' : 'on the PATH'}. ${fix}`,
  );
}

/** The address in an `AGENT_` variable. Throws a `SetupError` for a bad one. */
export function readUrl(env: Record<string, string>, name: string, otherwise: string): URL {
  const url = URL.parse(env[name] || otherwise);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new SetupError(`AGENT_${name} is not an http or https URL. Write it in full, or remove it.`);
}

/** The credential in an `AGENT_` variable, if it is set. Throws a `SetupError` for one that no header could carry. */
export function readKey(env: Record<string, string>, name: string): string | undefined {
  if (!/[^!-~]/.test(env[name] ?? '')) return env[name] || undefined;
  throw new SetupError(`AGENT_${name} holds a space, a line break or a non-ASCII character. Paste it again.`);
}
