import { z } from 'zod';
import type { Failure } from '../../../core/model/outcome.ts';
import type { ApiRefusal } from '../../sandbox/gateway.ts';
import { apiFailure } from '../../failure.ts';
import { describeCall } from '../tools.ts';
import { CREDENTIALS_FIX } from './upstream.ts';

const words = z.string().optional().catch(undefined);

const item = z.object({
  type: z.string(),
  text: words,
  clientId: words,
  command: words,
  query: words,
  path: words,
  server: words,
  tool: words,
  changes: z.array(z.object({ path: z.string() })).catch([]),
});

const turn = z.object({
  status: z.string(),
  error: z.object({ message: z.string(), codexErrorInfo: z.unknown().optional() }).nullish(),
});

/** The CLI's notices that Banto has a use for. */
export const notice = z.discriminatedUnion('method', [
  z.object({ method: z.literal(['item/started', 'item/completed']), params: z.object({ item }) }),
  z.object({ method: z.literal('turn/completed'), params: z.object({ turn }) }),
]);

export type Item = z.infer<typeof item>;
export type TurnEnd = z.infer<typeof turn>;

/** An item in a few words, if it is a tool call. The names are those of a soul's `tools`. */
export function describeItem({ type, command, changes, query, path, server, tool }: Item, cwd: string) {
  if (type === 'commandExecution') {
    return describeCall('Bash', command?.replace(/^\S+ -l?c (['"]?)(.*)\1$/s, '$2'), cwd);
  }
  if (type === 'fileChange') return describeCall('Edit', changes[0]?.path, cwd);
  if (type === 'webSearch') return describeCall('WebSearch', query, cwd);
  if (type === 'imageView') return describeCall('Read', path, cwd);
  return type === 'mcpToolCall' ? describeCall(`mcp__${server}__${tool}`, undefined, cwd) : undefined;
}

// For failures reported inside a stream, which have no HTTP status of their own.
const STATUS_OF: [RegExp, number][] = [
  [/contextWindowExceeded/, 413],
  [/usageLimitExceeded|SpendLimitExceeded/, 402],
  [/rateLimitExceeded/, 429],
  [/Overloaded|Unavailable|internalServerError|ConnectionFailed|Disconnected|stream disconnected/, 503],
];

/** Names the failure of a turn. `refused` is how the model's API answered its last call. */
export function classify({ status, error }: TurnEnd, refused: ApiRefusal | undefined): Failure {
  const detail = error?.message ?? `Codex ended the turn as ${status}.`;
  const said = `${JSON.stringify(error?.codexErrorInfo)} ${detail}`;
  const inStream = { status: STATUS_OF.find(([sign]) => sign.test(said))?.[1] ?? 0, body: detail };
  return apiFailure(refused ?? inStream, detail, CREDENTIALS_FIX);
}
