import type { ServerResponse } from 'node:http';
import type { Message } from './answers.ts';
import type { Block, Body, ModelRequest } from './request.ts';
import { newId, sendEvents, tokensOf } from './wire.ts';

type Part = { text?: string; image_url?: string };
type Tool = { type: string; name?: string; tools?: Tool[] };
type Item = {
  type: string;
  role?: string;
  name?: string;
  call_id?: string;
  content?: Part[];
  output?: string | Part[];
  tools?: Tool[];
};

type ResponsesBody = { model: string; instructions?: string; input: Item[]; tools?: Tool[] };

const namesOf = (tools: Tool[] = []): string[] =>
  tools.flatMap(({ type, name, tools: inner }) =>
    inner ? namesOf(inner).map((each) => (name === 'functions' ? each : `${name}__${each}`)) : (name ?? type),
  );

function blockOf({ text, image_url = '' }: Part): Block {
  const [, media_type, data = ''] = /^data:(.*?);base64,(.*)/.exec(image_url) ?? [];
  return media_type ? { type: 'image', source: { media_type, data } } : { type: 'text', text };
}

function messageOf({ type, role = '', name, call_id, content = [], output = '' }: Item): Body['messages'] {
  if (type.endsWith('_call')) return [{ role: 'assistant', content: [{ type: 'tool_use', id: call_id, name }] }];
  if (type.endsWith('_call_output')) {
    const whole = typeof output === 'string' ? output : output.map(({ text }) => text).join('');
    // The CLI puts a head of timings and exit code on what a tool printed.
    const text = whole.replace(/^.*?Output:\n/s, '').trimEnd();
    return [{ role: 'user', content: [{ type: 'tool_result', tool_use_id: call_id, content: text }] }];
  }
  if (type !== 'message') return [];
  const own = role === 'developer' || /^<(environment_context|turn_aborted)>/.test(content[0]?.text ?? '');
  return [{ role: own ? 'system' : role, content: content.map(blockOf) }];
}

/** A call to OpenAI's Responses API as the same call to the Messages API, so that one script reads both. */
export function asMessages({ model, instructions = '', input, tools }: ResponsesBody): Body {
  const developer = input.flatMap(({ role, content = [] }) => (role === 'developer' ? content.map(blockOf) : []));
  const offered = [tools, ...input.map((item) => item.tools)].flatMap((some) => namesOf(some));
  return {
    model,
    system: [{ type: 'text', text: instructions }, ...developer],
    tools: offered.map((name) => ({ name })),
    messages: input.flatMap(messageOf),
  };
}

/** A call as Codex takes it. `Bash` and `Write` become its own tools; a model in code mode calls them from a script. */
function callOf({ name, input }: NonNullable<Message['tool']>, offered: string[]): object {
  const { command, file_path, content = '' } = input as Record<string, string | undefined>;
  const lines = content.replace(/\n$/, '').replaceAll(/^/gm, '+');
  const own: Record<string, [string, unknown]> = {
    Bash: ['exec_command', { cmd: command }],
    Write: ['apply_patch', `*** Begin Patch\n*** Add File: ${file_path}\n${lines}\n*** End Patch`],
  };
  const [tool, argument] = own[name] ?? [name, input];
  if (offered.includes('exec') && !offered.includes(tool)) {
    const script = `const r = await tools.${tool}(${JSON.stringify(argument)}); text(r.output ?? r.content?.[0].text ?? r);`;
    return { type: 'custom_tool_call', name: 'exec', input: script };
  }
  if (typeof argument === 'string') return { type: 'custom_tool_call', name: tool, input: argument };
  const [, namespace, inner = tool] = /^(mcp__.+?)__(.+)/.exec(tool) ?? [];
  return { type: 'function_call', namespace, name: inner, arguments: JSON.stringify(argument) };
}

/** Streams an answer as OpenAI's Responses API does. */
export function sendResponse(response: ServerResponse, request: ModelRequest, message: Message): void {
  const { text, tool } = message;
  const content = [{ type: 'output_text', text }];
  const items = [
    ...(text === undefined ? [] : [{ type: 'message', role: 'assistant', id: newId('msg'), content }]),
    ...(tool ? [{ call_id: newId('call'), ...callOf(tool, request.tools) }] : []),
  ];
  const { input, output, cacheRead } = tokensOf(request, message, items);
  const usage = {
    input_tokens: input + cacheRead,
    input_tokens_details: { cached_tokens: cacheRead },
    output_tokens: output,
    total_tokens: input + cacheRead + output,
  };
  const id = newId('resp');
  sendEvents(response, [
    { type: 'response.created', response: { id } },
    ...items.map((item) => ({ type: 'response.output_item.done', item })),
    { type: 'response.completed', response: { id, usage } },
  ]);
}
