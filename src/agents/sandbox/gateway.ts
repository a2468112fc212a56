import { randomUUID } from 'node:crypto';
import http, { type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { ListenOptions } from 'node:net';
import { pipeline } from 'node:stream';
import { listen } from './listen.ts';

/** A model's API. With `headers` or a `key`, only a caller that shows the gateway's stand-in is served. */
export type Upstream = {
  /** The base URL, which may have a path. */
  url: URL;
  /** The only paths under it that may be posted to. Without them, any path takes a GET or a POST. */
  paths?: string[];
  /** The credential, as the headers that carry it. */
  headers?: Record<string, string>;
  /** The credential, where only the caller knows its header. It takes the stand-in's place. */
  key?: string;
  /** Where `HTTPS_PROXY` and its kin are looked up. */
  proxyEnv: Record<string, string>;
  /** Whether no more calls may be made. */
  spent?: () => boolean;
  /** Sees each answer, uncompressed, as it starts to pass through. */
  watch?: (answer: IncomingMessage) => void;
};

/** A call that failed, with the start of what was said about it. `retryAt` is in epoch milliseconds. */
export type ApiRefusal = { status: number; body: string; retryAt?: number };

export type Gateway = {
  /** Absent on a Unix socket. */
  port?: number;
  /** What the CLI is given as its key. It is random, and worthless once the gateway has stopped. */
  standIn: string;
  /** How the latest call failed, if it did. */
  refused(): ApiRefusal | undefined;
  stop: () => void;
};

const HOP_BY_HOP = /^(?:connection|keep-alive|transfer-encoding|upgrade|te|expect|proxy-.*)$/;
// The real key goes only into these. In any other header an API might echo it back.
const KEY_HEADERS = ['authorization', 'x-api-key', 'x-goog-api-key', 'api-key'];
const NOT_THE_JOBS = new RegExp(`^(?:host|${KEY_HEADERS.join('|')})$`);
const BODY_KEPT = 4000;

/** Serves the model on a Unix socket or a port, adding the credential on the way out. */
export async function openGateway(where: ListenOptions, upstream: Upstream): Promise<Gateway> {
  const { url, proxyEnv } = upstream;
  const client = url.protocol === 'https:' ? https : http;
  const agent = new client.Agent({ keepAlive: true, proxyEnv });
  const standIn = `added-by-banto-${randomUUID()}`;
  let refused: ApiRefusal | undefined;

  const server = http.createServer((request, response) => {
    const target = targetOf(request, upstream);
    const credential = credentialFor(request.headers, standIn, upstream);
    if (!target) return refuse(response, 404, 'Banto forwards only calls to the model.');
    if (!credential)
      return refuse(
        response,
        401,
        'This is not the key that Banto gave to this run. Only its own CLI may call the model.',
      );
    if (upstream.spent?.()) return refuse(response, 400, 'This run has reached its budget.');
    const headers = { ...without(without(request.headers, HOP_BY_HOP), NOT_THE_JOBS), ...credential };
    if (upstream.watch) headers['accept-encoding'] = 'identity';
    const call = client.request(target, { method: request.method, agent, headers }, (answer) => {
      refused = refusalIn(answer);
      upstream.watch?.(answer);
      response.writeHead(answer.statusCode ?? 502, without(answer.headers, HOP_BY_HOP));
      pipeline(answer, response, () => {});
    });
    call.on('error', (error) => {
      if (response.destroyed) return;
      refused = { status: 502, body: `Banto could not reach ${url.host}: ${error.message}` };
      refuse(response, refused.status, refused.body);
    });
    response.on('close', () => response.writableFinished || call.destroy());
    request.pipe(call);
  });
  // Closing an idle connection could cross with the CLI's next call.
  server.keepAliveTimeout = 0;
  const stop = await listen(server, where);
  const address = server.address();
  return {
    port: typeof address === 'string' ? undefined : address?.port,
    standIn,
    refused: () => refused,
    stop() {
      stop();
      agent.destroy();
    },
  };
}

function targetOf({ method, url: path = '' }: IncomingMessage, { url, paths }: Upstream): URL | undefined {
  const asked = URL.parse(path, 'http://localhost');
  if (!asked || !(method === 'POST' || (method === 'GET' && !paths))) return undefined;
  if (paths && !paths.includes(asked.pathname)) return undefined;
  const target = new URL(url);
  target.pathname = url.pathname.replace(/\/+$/, '') + asked.pathname;
  for (const [name, value] of asked.searchParams) target.searchParams.append(name, value);
  return target;
}

function credentialFor(
  sent: IncomingHttpHeaders,
  standIn: string,
  { key, headers }: Upstream,
): Record<string, string> | undefined {
  if (!key && !headers) return {};
  const swapped = KEY_HEADERS.flatMap((name) => {
    const scheme = ['', 'Bearer '].find((prefix) => sent[name] === prefix + standIn);
    return scheme === undefined ? [] : [[name, scheme + (key ?? '')] as const];
  });
  if (swapped.length === 0) return undefined;
  return headers ?? Object.fromEntries(swapped);
}

function refusalIn(answer: IncomingMessage): ApiRefusal | undefined {
  const status = answer.statusCode ?? 502;
  if (status < 400) return undefined;
  const wait = Number(answer.headers['retry-after']);
  const refused = { status, body: '', ...(wait > 0 && { retryAt: Date.now() + wait * 1000 }) };
  answer.on('data', (chunk) => (refused.body = (refused.body + String(chunk)).slice(0, BODY_KEPT)));
  return refused;
}

const without = (headers: IncomingHttpHeaders, names: RegExp) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !names.test(name)));

function refuse(response: ServerResponse, status: number, message: string): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error: { message } }));
}
