/** Token counts. By default a request costs a token for every four bytes, and so does its answer. */
export type Tokens = { input?: number; output?: number; cacheRead?: number };

export type Message = { text?: string; tool?: { name: string; input: unknown }; usage?: Tokens };

export type ApiError = { status: number; type: string; message: string; headers?: Record<string, string> };

/** What a script answers with. A string is plain text. */
export type Answer = string | Message | ApiError;

/** Text in the reply format of every agent. */
export const reply = (prose: string, actions: object = {}): string =>
  `---RESPONSE---\n${prose}\n---ACTIONS---\n${JSON.stringify(actions)}\n---END---`;

/** A call to one of the CLI's tools. */
export const tool = (name: string, input: object): Message => ({ tool: { name, input } });

/** A call to the CLI's shell. */
export const bash = (command: string): Message => tool('Bash', { command });

/** The API's refusals. */
export const apiError = {
  badKey: (): ApiError => ({ status: 401, type: 'authentication_error', message: 'invalid x-api-key' }),
  noCredit: (): ApiError => ({
    status: 400,
    type: 'invalid_request_error',
    message: 'Your credit balance is too low to access the Anthropic API.',
  }),
  /** `resetsAt` is in epoch milliseconds; the API gives whole seconds. */
  usageLimit: (resetsAt: number): ApiError => ({
    status: 429,
    type: 'rate_limit_error',
    message: 'This request would exceed your usage limit.',
    headers: {
      'anthropic-ratelimit-unified-status': 'rejected',
      'anthropic-ratelimit-unified-representative-claim': 'five_hour',
      'anthropic-ratelimit-unified-reset': String(Math.ceil(resetsAt / 1000)),
    },
  }),
  overloaded: (): ApiError => ({ status: 529, type: 'overloaded_error', message: 'Overloaded' }),
  tooLong: (): ApiError => ({
    status: 400,
    type: 'invalid_request_error',
    message: 'prompt is too long: 1200000 tokens > 1000000 maximum',
  }),
};

/** An answer that never comes. `request.disconnected` tells when the caller gives up. */
export const hang = (): Promise<never> => new Promise(() => {});

/** An answer that is held back: return `answer` from the script, and call `release` from the test. */
export function hold(): { answer: Promise<Answer>; release: (answer: Answer) => void } {
  const { promise, resolve } = Promise.withResolvers<Answer>();
  return { answer: promise, release: resolve };
}
