import { createServer, type IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import type { Answer, createFaults } from './faults.ts';
import { checkBody } from './schema.ts';
import { now, Refusal, type Upload, type World } from './world.ts';

export type Request = {
  /** `METHOD /path`, decoded, without the API prefix or the query. */
  line: string;
  query: URLSearchParams;
  body: ReturnType<typeof JSON.parse>;
  files: Upload[];
  at: number;
  status?: number;
};

/** A method, an OpenAPI path, a handler of the path's parameters, and optionally a further test of them. */
export type Route = [string, string, (request: Request, ...ids: string[]) => unknown, ((...ids: string[]) => boolean)?];

/** Refusals that follow from the state of the world, which no client can rule out beforehand. */
const CIRCUMSTANCES = new Set([10003, 10008, 10015, 30007, 40060, 50001, 50013, 50083, 160004, 160005]);

async function read(incoming: IncomingMessage): Promise<Request> {
  const url = new URL(incoming.url!, 'http://loopback');
  const line = `${incoming.method} ${decodeURIComponent(url.pathname).replace(/^\/api\/v10/, '')}`;
  const request: Request = { line, query: url.searchParams, body: undefined, files: [], at: now() };
  const bytes = await buffer(incoming);
  const type = incoming.headers['content-type'] ?? '';
  if (!type.startsWith('multipart/'))
    return { ...request, body: bytes.length ? JSON.parse(bytes.toString()) : undefined };
  for (const [, value] of await new Response(bytes, { headers: { 'content-type': type } }).formData()) {
    if (typeof value === 'string') request.body = JSON.parse(value);
    else request.files.push({ name: value.name, type: value.type, data: await value.bytes() });
  }
  return request;
}

/** The REST side: routing, authentication, faults, and a record of every request. */
export function createHttp(world: World, routes: Route[], faults: ReturnType<typeof createFaults>) {
  const requests: Request[] = [];
  const violations: string[] = [];
  const table = routes.map((route) => ({
    route,
    pattern: new RegExp(`^${route[0]} ${route[1].replaceAll(/\{\w+\}/g, '([^/]+)')}$`),
  }));

  function carryOut(request: Request, authorization?: string): unknown {
    for (const { route, pattern } of table) {
      const [method, template, handle, accepts] = route;
      const ids = pattern.exec(request.line)?.slice(1);
      if (!ids || accepts?.(...ids) === false) continue;
      const open = /_token\}|^\/attachments/.test(template);
      if (!open && authorization !== `Bot ${world.token}`) throw new Refusal(401, 0, '401: Unauthorized');
      if (request.body !== undefined) checkBody(method, template, request.body);
      return handle(request, ...ids);
    }
    throw new Refusal(404, 0, '404: Not Found');
  }

  async function answer(request: Request, authorization?: string): Promise<Answer> {
    const early = await faults.apply('before', request);
    if (early) return early;
    let body: unknown;
    try {
      body = carryOut(request, authorization);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { status, code, message } = error;
      if (!CIRCUMSTANCES.has(code)) violations.push(`${request.line}: ${message}`);
      return { status, body: { code, message } };
    }
    return (await faults.apply('after', request)) ?? { status: body === undefined ? 204 : 200, body };
  }

  const server = createServer({ keepAliveTimeout: 600_000 }, (incoming, response) => {
    const serve = async () => {
      const request = await read(incoming);
      requests.push(request);
      const result = await answer(request, incoming.headers.authorization);
      if (result === 'drop') response.destroy();
      else {
        request.status = result.status;
        const json = result.body !== undefined && !(result.body instanceof Uint8Array);
        response.writeHead(result.status, { ...(json && { 'content-type': 'application/json' }), ...result.headers });
        response.end(json ? JSON.stringify(result.body) : result.body);
      }
      world.events.emit('change');
    };
    serve().catch((error) => {
      // A client that is killed mid-request has broken no rule.
      if (incoming.complete) violations.push(`${incoming.method} ${incoming.url}: ${error}`);
      response.destroy();
    });
  });
  return { server, requests, violations };
}
