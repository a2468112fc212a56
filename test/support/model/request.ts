import type { IncomingHttpHeaders } from 'node:http';
import { asMessages } from './responses.ts';

export type Block = {
  type: string;
  text?: string;
  id?: string;
  name?: string;
  tool_use_id?: string;
  is_error?: boolean;
  content?: string | Block[];
  source?: { media_type: string; data: string };
};

export type Body = {
  model: string;
  stream?: boolean;
  system?: string | Block[];
  tools?: { name: string; defer_loading?: boolean }[];
  messages: { role: string; content: string | Block[] }[];
};

/** One call to the model, as a script and a test want to read it. */
export type ModelRequest = {
  model: string;
  system: string;
  /** The id on the line `Job: <id>` that starts the first user message. */
  job?: string;
  /** The text of the first user message. */
  first: string;
  /** The text of the latest user message that has any. */
  last: string;
  /** All text since the model's latest reply. A message that steers a job in mid-turn is here, but not in `last`. */
  fresh: string;
  /** Every message with its text. The CLI adds some of its own, with the role `system`. */
  messages: { role: string; text: string }[];
  /** The results of the tool calls in the model's latest reply; empty when it made none. */
  results: { tool: string; text: string; isError: boolean }[];
  /** How many tool calls the model has made in this context, which makes a handy index into a list of steps. */
  step: number;
  images: { mediaType: string; data: Buffer }[];
  tools: string[];
  path: string;
  headers: IncomingHttpHeaders;
  bytes: number;
  /** `performance.now()` on arrival. */
  at: number;
  /** The JSON as it came. */
  body: Body;
  /** Resolves when the caller goes away without its answer. */
  disconnected: Promise<void>;
};

const blocks = (content: string | Block[] = []): Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

const textOf = (content?: string | Block[]) =>
  blocks(content)
    .flatMap((block) => block.text ?? [])
    .join('\n');

/** Reads the body of `POST /v1/messages` or `POST /v1/responses`. */
export function parseRequest(
  raw: Buffer,
  arrival: Pick<ModelRequest, 'path' | 'headers' | 'at' | 'disconnected'>,
): ModelRequest {
  const json = JSON.parse(raw.toString());
  const body: Body = 'input' in json ? asMessages(json) : json;
  const messages = body.messages.map(({ role, content }) => ({ role, text: textOf(content) }));
  const said = messages.filter(({ role, text }) => role === 'user' && text).map(({ text }) => text);
  const all = body.messages.flatMap(({ content }) => blocks(content));
  const calls = all.filter(({ type }) => type === 'tool_use');
  const sinceReply = body.messages.slice(body.messages.findLastIndex(({ role }) => role === 'assistant') + 1);
  return {
    ...arrival,
    model: body.model,
    system: textOf(body.system),
    job: /^Job: (\S+)/.exec(said[0] ?? '')?.[1],
    first: said[0] ?? '',
    last: said.at(-1) ?? '',
    fresh: textOf(sinceReply.flatMap(({ content }) => blocks(content))),
    messages,
    results: sinceReply
      .flatMap(({ content }) => blocks(content))
      .filter(({ type }) => type === 'tool_result')
      .map((result) => ({
        tool: calls.find(({ id }) => id === result.tool_use_id)?.name ?? '',
        text: textOf(result.content),
        isError: result.is_error === true,
      })),
    step: calls.length,
    images: all.flatMap(({ type, source }) =>
      type === 'image' && source ? { mediaType: source.media_type, data: Buffer.from(source.data, 'base64') } : [],
    ),
    tools: body.tools?.flatMap(({ name, defer_loading }) => (defer_loading ? [] : name)) ?? [],
    bytes: raw.length,
    body: json,
  };
}
