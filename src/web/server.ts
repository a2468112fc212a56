import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { SetupError } from '../core/setup-error.ts';
import type { Desk } from '../host/ports/desk.ts';
import type { Log } from '../host/ports/log.ts';
import { apiRoutes } from './api.ts';
import { consoleRoutes, type Extras } from './console.ts';
import { fileRoutes } from './files.ts';
import { createGate } from './gate.ts';
import { Refused, type Route, sendJson } from './http.ts';
import { openKeys, writeApiFile } from './keys.ts';

export const DEFAULT_PORT = 3100;

const HEADERS = new Map([
  [
    'content-security-policy',
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  ],
  ['cache-control', 'no-store'],
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['referrer-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
  ['x-dns-prefetch-control', 'off'],
]);

type Options = { store: string; port?: number; token?: string; log: Log };

export type Web = {
  port: number;
  /** Opens the console as the owner. */
  link: string;
  secrets: string[];
  /** Starts answering, and tells scripts the address. */
  serve: (desk: Desk, about: Extras & { modelMissing: boolean }) => Promise<void>;
  close(): Promise<void>;
};

async function listen(server: Server, port?: number): Promise<number> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'is in use by another program' : `cannot be opened (${code})`;
    throw new SetupError(`BANTO_PORT: port ${port} ${cause}. Choose another, or 0 for any free one.`);
  }
}

/** Takes the port of the console and the API, on 127.0.0.1. Requests wait until `serve` is called. */
export async function openWeb({ store, port: wanted, token, log }: Options): Promise<Web> {
  const server = createServer();
  const keys = await openKeys(store, token);
  const port = await listen(server, wanted);
  const address = `http://127.0.0.1:${port}`;
  const gate = createGate(keys, port);
  const routes = Promise.withResolvers<Route[]>();

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = URL.parse(request.url ?? '', address) ?? new URL('/unreadable', address);
    const route = (await routes.promise).find(({ path }) => path.test(url.pathname));
    gate.admit(request, route?.needs ?? 'script');
    if (!route) throw new Refused(404, 'There is nothing here. The API is POST /send, GET /events and GET /health.');
    if (request.method !== route.method) {
      response.setHeader('allow', route.method);
      throw new Refused(405, `Use ${route.method}.`);
    }
    await route.serve({ request, response, url, parts: route.path.exec(url.pathname)?.slice(1) ?? [] });
  }

  function fail(request: IncomingMessage, response: ServerResponse, error: unknown): void {
    if (response.destroyed) return;
    if (!(error instanceof Refused)) log.error({ err: error }, 'A request to the console or the API failed');
    if (response.headersSent) return void response.destroy();
    const { status, message } = error instanceof Refused ? error : new Refused(500, 'Banto failed. See its log.');
    if (status === 401) response.setHeader('www-authenticate', 'Bearer');
    // The rest of the body is thrown away, or a caller that is still sending would never read why.
    request.resume();
    if (!request.headers.accept?.includes('text/html')) return sendJson(response, status, { error: message });
    response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(message);
  }

  server.on('request', (request, response) => {
    response.setHeaders(HEADERS);
    answer(request, response).catch((error: unknown) => fail(request, response, error));
  });

  return {
    port,
    link: `${address}/open?key=${keys.key}`,
    secrets: [keys.token, keys.key],
    async serve(desk, { modelMissing, ...extras }) {
      routes.resolve([
        gate.entrance,
        ...apiRoutes(desk, modelMissing),
        ...consoleRoutes(desk, extras),
        ...fileRoutes(desk),
      ]);
      await writeApiFile(store, keys, address);
    },
    async close() {
      server.close().closeAllConnections();
      await writeApiFile(store, keys);
    },
  };
}
