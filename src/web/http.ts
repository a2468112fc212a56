import type { IncomingMessage, ServerResponse } from 'node:http';
import { MIMEType } from 'node:util';
import { z } from 'zod';

/** One request being answered. `parts` are what its route's pattern captured. */
export type Call = { request: IncomingMessage; response: ServerResponse; url: URL; parts: string[] };

/** Who may call: anyone, a script or the console, the console's browser, or its own page. Each includes those after it. */
export const LEVELS = ['anyone', 'script', 'browser', 'page'] as const;
export type Level = (typeof LEVELS)[number];

export type Route = { method: 'GET' | 'POST'; path: RegExp; needs: Level; serve(call: Call): Promise<void> | void };

/** A request that is turned down. Its message says why, and is sent as it is. */
export class Refused extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const JSON_BYTES = 2 ** 20;

export function sendJson(response: ServerResponse, status: number, value: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8' }).end(`${JSON.stringify(value)}\n`);
}

/** The bytes of a request, up to a limit. */
export async function readBody(request: IncomingMessage, most: number): Promise<Buffer<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > most) throw new Refused(413, `The body is larger than ${Math.floor(most / 2 ** 20)} MiB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Runs a step that throws for bad input, and refuses the request if it does. */
export async function orRefuse<T>(status: number, message: string, step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch {
    throw new Refused(status, message);
  }
}

/** Checks JSON text against a schema. */
export async function parseJson<T>(text: string, schema: z.ZodType<T>): Promise<T> {
  const result = schema.safeParse(await orRefuse(400, 'The body is not valid JSON.', (): unknown => JSON.parse(text)));
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${z.core.toDotPath(path) || 'The body'}: ${message}`);
  throw new Refused(400, faults.join(' '));
}

/** A JSON body, in its declared charset or else in UTF-8. */
export async function readJson<T>(request: IncomingMessage, schema: z.ZodType<T>): Promise<T> {
  const type = request.headers['content-type'] || 'application/json';
  const { params } = await orRefuse(400, 'The Content-Type cannot be read.', () => new MIMEType(type));
  const charset = params.get('charset') ?? 'UTF-8';
  const decoder = await orRefuse(
    415,
    `The charset "${charset}" is not known. Use a name such as utf-8 or shift_jis.`,
    () => new TextDecoder(charset, { fatal: true }),
  );
  const bytes = await readBody(request, JSON_BYTES);
  const text = await orRefuse(
    400,
    `The body is not valid ${decoder.encoding.toUpperCase()}. Send UTF-8, or declare its charset, as in "Content-Type: application/json; charset=shift_jis".`,
    () => decoder.decode(bytes),
  );
  return parseJson(text, schema);
}

/** Aborts once the caller has gone, or the answer is complete. */
export function whileConnected(response: ServerResponse): AbortSignal {
  const connected = new AbortController();
  if (response.closed) connected.abort();
  response.once('close', () => connected.abort());
  return connected.signal;
}
