import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import type { Banto } from '../../support/banto.ts';

type Options = { body?: object; headers?: Record<string, string> };

async function respond(banto: Banto, line: string, { body, headers }: Options = {}) {
  const [method, path] = line.split(' ');
  const { url, token } = banto.api();
  const sent = request(`${url}${path}`, { method, headers: { authorization: `Bearer ${token}`, ...headers } });
  sent.end(body && (Buffer.isBuffer(body) ? body : JSON.stringify(body)));
  const [response] = await once(sent, 'response');
  return response;
}

/** One request to the running program, such as `POST /send`, with the token unless `headers` replaces it. */
export async function call(banto: Banto, line: string, options?: Options) {
  const response = await respond(banto, line, options);
  const body = await text(response);
  const isJson = response.headers['content-type']?.includes('json');
  return { status: response.statusCode, headers: response.headers, text: body, json: isJson && JSON.parse(body) };
}

/** Opens the printed link, and gives the headers with which the page then calls. */
export async function signIn(banto: Banto) {
  const { pathname, search } = new URL(banto.link());
  const { headers } = await call(banto, `GET ${pathname}${search}`);
  return { cookie: headers['set-cookie'][0].split(';')[0], 'x-banto-proof': headers.location.split('=')[1] };
}

/** The events from now on, in an array that grows. */
export async function follow(banto: Banto) {
  const events = [];
  createInterface(await respond(banto, 'GET /events'))
    .on('line', (line) => line.startsWith('data: ') && events.push(JSON.parse(line.slice(6))))
    .on('error', () => {});
  return events;
}

/** Runs the program to its end. */
export async function run(banto: Banto, args: string[], input: string | Buffer = '', env?: Record<string, string>) {
  const { child, exited } = banto.launch(args, env);
  const printed = { out: '', err: '' };
  child.stdout.on('data', (chunk) => (printed.out += chunk));
  child.stderr.on('data', (chunk) => (printed.err += chunk));
  child.stdin.end(input);
  return { code: await exited, ...printed };
}
