import http, { type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import https from 'node:https';
import { pipeline } from 'node:stream';
import { listen } from './listen.ts';

/** A model's API. */
export type Upstream = {
  /** The base URL, which may have a path. */
  url: URL;
  /** The only paths under it that a job may post to. */
  paths: string[];
  /** The real credential. */
  headers: Record<string, string>;
  /** Where `HTTPS_PROXY` and its kin are looked up. */
  proxyEnv: Record<string, string>;
};

const HOP_BY_HOP = /^(?:connection|keep-alive|transfer-encoding|upgrade|te|expect|proxy-.*)$/;
const NOT_THE_JOBS = /^(?:host|authorization|x-api-key)$/;

/** Serves the model on a Unix socket, adding the credential on the way out. Gives the function that stops it. */
export async function openGateway(socket: string, { url, paths, headers, proxyEnv }: Upstream): Promise<() => void> {
  const client = url.protocol === 'https:' ? https : http;
  const agent = new client.Agent({ keepAlive: true, proxyEnv });
  const server = http.createServer((request, response) => {
    const asked = URL.parse(request.url ?? '', 'http://localhost');
    if (request.method !== 'POST' || !asked || !paths.includes(asked.pathname)) {
      refuse(response, 404, 'Banto forwards only calls to the model.');
      return;
    }
    const target = new URL(url);
    target.pathname = url.pathname.replace(/\/+$/, '') + asked.pathname;
    for (const [name, value] of asked.searchParams) target.searchParams.append(name, value);
    const sent = { ...without(without(request.headers, HOP_BY_HOP), NOT_THE_JOBS), ...headers };
    const call = client.request(target, { method: 'POST', agent, headers: sent }, (answer) => {
      response.writeHead(answer.statusCode ?? 502, without(answer.headers, HOP_BY_HOP));
      pipeline(answer, response, () => {});
    });
    call.on('error', (error) => refuse(response, 502, `Banto could not reach ${url.host}: ${error.message}`));
    response.on('close', () => response.writableFinished || call.destroy());
    request.pipe(call);
  });
  // Closing an idle connection could cross with the CLI's next call.
  server.keepAliveTimeout = 0;
  const stop = await listen(server, { path: socket });
  return () => {
    stop();
    agent.destroy();
  };
}

const without = (headers: IncomingHttpHeaders, names: RegExp) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !names.test(name)));

function refuse(response: ServerResponse, status: number, message: string): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error: { message } }));
}
