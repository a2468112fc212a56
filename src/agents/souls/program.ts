import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { port, section, word } from '../../config/banto-yaml.ts';
import { checked } from '../../config/faults.ts';
import { slipFor } from '../../config/spelling.ts';
import { list, text, withoutEmpty } from '../../config/values.ts';
import { SetupError } from '../../core/setup-error.ts';
import type { Program } from '../../host/ports/souls.ts';

const variable = z
  .string('must name the variable that the program reads, such as GEMINI_API_KEY.')
  .regex(/^(?!AGENT_)[a-z_]\w*$/i, 'must be the name of a variable, without AGENT_. Put values in .env.');

const keys = z.object({
  command: z.union([z.array(word).min(1), text], 'must be a list, such as [ollama, run, llama3], or a shell line.'),
  ports: list(port).default([]),
  api: z.optional(
    section({
      url: z.url({ protocol: /^https?$/, error: 'must be an address that starts with http:// or https://.' }),
      url_env: variable,
      key_env: variable.optional(),
    }).unwrap(),
  ),
});

/** The program in a soul's front matter. In a list, `./x` and `../x` mean a file from `souls/` where there is one. */
export function readProgram(backend: string, head: unknown, folder: string, label: string): Program | undefined {
  const fields = withoutEmpty(head);
  if (backend !== 'command') {
    if (!keys.pick({ command: true }).safeParse(fields).success) return undefined;
    throw new SetupError(`${label}: has a command, which only "backend: command" runs. Add that, or remove it.`);
  }
  for (const key of Object.keys(fields ?? {})) {
    const meant = key in keys.shape ? undefined : slipFor(key, Object.keys(keys.shape));
    if (meant) throw new SetupError(`${label}: has no key "${key}". Did you mean "${meant}"?`);
  }
  const { command, ports, api } = checked(keys, fields, label);
  const located = (item: string) =>
    /^\.\.?\/./.test(item) && existsSync(resolve(folder, item)) ? resolve(folder, item) : item;
  return {
    command: typeof command === 'string' ? command : command.map(located),
    ports,
    api: api && { url: api.url, urlEnv: api.url_env, keyEnv: api.key_env },
  };
}
