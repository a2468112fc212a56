import { EventEmitter, on, once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { Answer } from './answers.ts';
import { type ModelRequest, parseRequest } from './request.ts';
import { sendResponse } from './responses.ts';
import { sendError, sendMessage } from './wire.ts';

export * from './answers.ts';
export type { ModelRequest };

/** The project's own Claude Code, the only one that tests run. */
export const claudeCli = fileURLToPath(new URL('../../../node_modules/.bin/claude', import.meta.url));

/** The project's own Codex, likewise. It needs `node` on the `PATH`. */
export const codexCli = fileURLToPath(new URL('../../../node_modules/.bin/codex', import.meta.url));

/** A program for `backend: command` that calls this model, found through `MODEL_URL` and `MODEL_KEY`. */
export const commandCli = [process.execPath, fileURLToPath(new URL('command.cjs', import.meta.url))];

export type Script = (request: ModelRequest) => Answer | Promise<Answer>;

export type Model = {
  url: string;
  /** What a CLI needs to reach this model. Banto takes these with the prefix `AGENT_`. */
  env: { ANTHROPIC_BASE_URL: string; ANTHROPIC_API_KEY: string };
  /** The same for Codex. */
  codexEnv: { OPENAI_BASE_URL: string; OPENAI_API_KEY: string };
  /** Every call so far, in order of arrival. */
  requests: ModelRequest[];
  /** Replace it at any time. */
  script: Script;
  /** The first request, past or future, that passes the test. */
  waitFor(test?: (request: ModelRequest) => unknown): Promise<ModelRequest>;
  /** Rejects with the first error that a script threw, so that a failed assertion inside one is not lost. */
  close(): Promise<void>;
};

/** A script that gives these answers in turn, one for each tool call made so far, and then repeats the last. */
export const steps =
  (...answers: [Answer | Script, ...(Answer | Script)[]]): Script =>
  (request) => {
    const answer = answers[Math.min(request.step, answers.length - 1)] ?? answers[0];
    return typeof answer === 'function' ? answer(request) : answer;
  };

/** Serves Anthropic's Messages API and OpenAI's Responses API on loopback, answering each call from a script. */
export async function startModel(script: Script = () => 'OK'): Promise<Model> {
  const arrivals = new EventEmitter().setMaxListeners(0);
  const thrown: unknown[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const { url: path = '', headers } = incoming;
    const at = performance.now();
    const disconnected = new Promise<void>((resolve) =>
      response.on('close', () => response.writableEnded || resolve()),
    );
    const raw = await buffer(incoming).catch(() => undefined);
    if (!raw || !/\/v1\/(messages|responses)(\?|$)/.test(path)) {
      sendError(response, { status: 404, type: 'not_found_error', message: 'Not found' });
      return;
    }
    const request = parseRequest(raw, { path, headers, at, disconnected });
    model.requests.push(request);
    arrivals.emit('request', request);
    const answer = await model.script(request);
    const message = typeof answer === 'string' ? { text: answer } : answer;
    if ('status' in message) sendError(response, message);
    else (path.includes('/responses') ? sendResponse : sendMessage)(response, request, message);
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      thrown.push(error);
      sendError(response, {
        status: 400,
        type: 'invalid_request_error',
        message: `The script threw: ${String(error)}`,
      });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const model: Model = {
    url,
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'sk-ant-made-up-key-for-tests' },
    codexEnv: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: 'sk-made-up-key-for-codex' },
    requests: [],
    script,
    async waitFor(test = () => true) {
      const past = model.requests.find(test);
      if (past) return past;
      for await (const [request] of on(arrivals, 'request')) if (test(request)) return request;
    },
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
      if (thrown.length > 0) throw thrown[0];
    },
  };
  return model;
}
