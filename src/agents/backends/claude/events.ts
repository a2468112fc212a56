import { z } from 'zod';
import type { Failure } from '../../../core/model/outcome.ts';
import { parseLine } from '../../process/output.ts';
import { CREDENTIALS_FIX } from './credentials.ts';

const count = z.number().catch(0);

const assistant = z.object({
  type: z.literal('assistant'),
  error: z.string().nullish(),
  message: z.object({
    content: z.array(z.object({ name: z.string().optional(), input: z.record(z.string(), z.unknown()).catch({}) })),
    usage: z
      .object({ input_tokens: count, cache_read_input_tokens: count, cache_creation_input_tokens: count })
      .optional(),
  }),
});

const result = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  // An API error has the subtype `success` too.
  is_error: z.boolean(),
  result: z.string().catch(''),
  errors: z.array(z.string()).catch([]),
  terminal_reason: z.string().nullish(),
  api_error_status: z.number().nullish(),
  permission_denials: z.array(z.object({ tool_name: z.string() })).catch([]),
  user_message_uuids: z.array(z.string()).nullish(),
  // `total_cost_usd` would include earlier turns, and earlier runs of a resumed context.
  model_usage_since_last_result: z.record(z.string(), z.object({ costUSD: z.number() })).nullish(),
});

const event = z.discriminatedUnion('type', [
  assistant,
  result,
  z.object({
    type: z.literal('control_request'),
    request_id: z.string(),
    request: z.object({ subtype: z.literal('can_use_tool'), tool_name: z.string(), input: z.unknown() }),
  }),
  z.object({ type: z.literal('system'), subtype: z.literal('init'), tools: z.array(z.string()) }),
  z.object({
    type: z.literal('rate_limit_event'),
    rate_limit_info: z.object({ status: z.string(), resetsAt: z.number().nullish() }),
  }),
]);

export type Event = z.infer<typeof event>;
export type Result = z.infer<typeof result>;

/** Reads a line of the CLI's output. Anything that Banto has no use for, new kinds of event included, gives nothing. */
export const parseEvent = (line: string): Event | undefined => parseLine(event, line);

/** What a tool call is about. */
export const subjectOf = (input: Record<string, unknown>): string | undefined =>
  [input.file_path, input.command, input.pattern, input.query, input.url].find((value) => typeof value === 'string');

/** Names a failed result. `error` is the class of error that the last assistant event gave. */
export function classify(failed: Result, error: string | undefined, resetsAt: number | undefined): Failure {
  const detail = failed.result || failed.errors.join('\n') || failed.subtype;
  const status = failed.api_error_status ?? 0;
  if (failed.subtype === 'error_max_budget_usd') return { kind: 'budget', detail };
  if (/^(?:prompt_too_long|blocking_limit)$/.test(failed.terminal_reason ?? '') || status === 413) {
    return { kind: 'context-too-long', detail };
  }
  if (error === 'billing_error') return { kind: 'credentials', detail: `${detail}. Add credit to the account.` };
  if (error === 'authentication_failed' || status === 401 || status === 403) {
    return { kind: 'credentials', detail: `The model refused the credential (${detail}). ${CREDENTIALS_FIX}` };
  }
  if (error === 'overloaded' || error === 'server_error' || status >= 500) return { kind: 'overloaded', detail };
  if (error === 'rate_limit') return { kind: 'usage-limit', detail, ...(resetsAt && { resetsAt }) };
  return { kind: 'crashed', detail };
}
