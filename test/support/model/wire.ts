import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { ApiError, Message } from './answers.ts';
import type { ModelRequest } from './request.ts';

export const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '')}`;

/** Writes a refusal as Anthropic's API does, which is near enough to OpenAI's way. */
export function sendError(response: ServerResponse, { status, type, message, headers }: ApiError): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify({ type: 'error', error: { type, message } }));
}

/** Writes events as a stream. */
export function sendEvents(response: ServerResponse, events: ({ type: string } & Record<string, unknown>)[]): void {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

/** The tokens that a call is said to have used. */
export const tokensOf = ({ bytes }: ModelRequest, { usage }: Message, content: unknown) => ({
  input: usage?.input ?? Math.ceil(bytes / 4),
  output: usage?.output ?? Math.ceil(JSON.stringify(content).length / 4),
  cacheRead: usage?.cacheRead ?? 0,
});

/** Writes an answer as Anthropic's API does, streamed if the request asks for that. */
export function sendMessage(response: ServerResponse, request: ModelRequest, message: Message): void {
  const { text, tool } = message;
  const content = [
    ...(text === undefined ? [] : [{ type: 'text' as const, text }]),
    ...(tool ? [{ type: 'tool_use' as const, id: newId('toolu'), ...tool }] : []),
  ];
  const { input, output, cacheRead } = tokensOf(request, message, content);
  const usage = {
    input_tokens: input,
    output_tokens: output,
    cache_read_input_tokens: cacheRead,
    cache_creation_input_tokens: 0,
  };
  const head = { id: newId('msg'), type: 'message', role: 'assistant', model: request.model };
  const stop = { stop_reason: tool ? 'tool_use' : 'end_turn', stop_sequence: null };
  if (!request.body.stream) {
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ ...head, ...stop, content, usage }));
    return;
  }
  const events = [
    {
      type: 'message_start',
      message: { ...head, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
    },
    ...content.flatMap((block, index) => {
      const [empty, delta] =
        block.type === 'text'
          ? [{ text: '' }, { type: 'text_delta', text: block.text }]
          : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
      return [
        { type: 'content_block_start', index, content_block: { ...block, ...empty } },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ];
    }),
    { type: 'message_delta', delta: stop, usage },
    { type: 'message_stop' },
  ];
  sendEvents(response, events);
}
