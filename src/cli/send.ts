import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { join } from 'node:path';
import { buffer, json } from 'node:stream/consumers';
import { asTyped } from '../config/checkout.ts';
import { SetupError } from '../core/setup-error.ts';
import { readApiFile } from '../web/keys.ts';
import type { PostEvent } from '../web/wire.ts';
import { type Invocation, misused, readArguments } from './invocation.ts';

const USAGE = `Usage: banto send [--agent ID] [--source LABEL] [--wait] [MESSAGE]

Sends MESSAGE, or else standard input, to the Banto that runs in this folder. --wait prints the answer.
Put -- before a message that starts with a hyphen.
`;

const FLAGS = { agent: { type: 'string' }, source: { type: 'string' }, wait: { type: 'boolean' } } as const;

const NOT_RUNNING = 'Banto is not running in this folder. Start it with `banto start`, or go to its folder.';

const NO_ANSWER: Record<string, string> = {
  held: 'The message was taken, and waits: the model has no working credentials, or the daily cap is reached.',
  unanswered: 'The message was taken, but the agent said nothing. See the console or Discord.',
};

type Reply = { error?: string; status?: string; answers?: PostEvent[] };

async function piped(): Promise<string> {
  const bytes = await buffer(process.stdin);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new SetupError('Standard input is not UTF-8. Convert it first, as with `iconv -f shift_jis -t utf-8`.');
  }
}

async function post(folder: string, body: object): Promise<Reply> {
  const { url, token } = await readApiFile(join(folder, '.banto'));
  const absent = { error: asTyped(NOT_RUNNING, folder) };
  if (!url) return absent;
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  // Its own agent, so that a proxy named in the environment never sees the token.
  const sent = request(`${url}/send`, { method: 'POST', headers, agent: false }).end(JSON.stringify(body));
  try {
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    if (response.statusCode === 401) return absent;
    return (await json(response)) as Reply;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ECONNREFUSED') return absent;
    throw new SetupError(`Banto did not answer (${String(error)}). The message may have been taken.`);
  }
}

/** `banto send`: hands a message to the API. It loads none of the runtime, so that it starts fast. */
export async function send({ folder, args }: Invocation): Promise<number> {
  const read = readArguments(args, FLAGS, USAGE);
  if (typeof read === 'number') return read;
  const { values, positionals } = read;
  const words = positionals.join(' ');
  const isPiped = positionals.length === 0 || words === '-';
  if (isPiped && process.stdin.isTTY) return misused(USAGE);
  const message = isPiped ? await piped() : words;
  const { error, status = '', answers = [] } = await post(folder, { source: 'banto send', ...values, message });
  // An agent's words must not drive the terminal.
  const print = (stream: NodeJS.WriteStream, text = '') =>
    text && stream.write(`${text.replace(/[^\P{Cc}\n\t]/gu, '')}\n`);
  for (const { text, receipt } of answers) {
    print(process.stdout, text);
    print(process.stderr, receipt);
  }
  const problem = error ?? NO_ANSWER[status];
  if (problem) throw new SetupError(problem);
  return 0;
}
