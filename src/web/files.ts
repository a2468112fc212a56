import { readFile } from 'node:fs/promises';
import { extname, isAbsolute } from 'node:path';
import type { Desk } from '../host/ports/desk.ts';
import { type Call, orRefuse, Refused, type Route } from './http.ts';

const PAGE_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** The only types that an agent's file is served as. None of them can hold a script. */
const PICTURE_TYPES: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
};

const GONE = 'There is no such file, or it is no longer kept.';

async function own({ response }: Call, name: string): Promise<void> {
  // The build puts the page in `web/`, beside the program.
  const file = new URL(`web/${name}`, import.meta.url);
  const bytes = await orRefuse(404, `${name} is not built. Run \`npm run build\`.`, () => readFile(file));
  response.writeHead(200, { 'content-type': PAGE_TYPES[extname(name)] }).end(bytes);
}

function download({ response }: Call, name: string, bytes: Uint8Array): void {
  const encoded = encodeURIComponent(name.toWellFormed()).replace(
    /['()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  response.setHeader('content-security-policy', "default-src 'none'; sandbox");
  response.setHeader('content-disposition', `attachment; filename*=UTF-8''${encoded}`);
  response.setHeader('cache-control', 'private, max-age=600');
  response.setHeader('content-type', PICTURE_TYPES[extname(name).toLowerCase()] ?? 'application/octet-stream');
  response.end(bytes);
}

async function attachment(desk: Desk, call: Call): Promise<void> {
  const [id = '', place] = call.parts;
  const post = desk.state().posts.get(id);
  const name = post && desk.read(post).files[Number(place)];
  const bytes = post && name !== undefined && (await desk.file(post, Number(place)));
  if (!bytes || name === undefined) throw new Refused(404, GONE);
  download(call, name, bytes);
}

async function avatar(desk: Desk, call: Call): Promise<void> {
  const file = desk.avatar(call.url.searchParams.get('agent') ?? '') ?? '';
  if (!isAbsolute(file)) throw new Refused(404, GONE);
  download(call, `avatar${extname(file)}`, await orRefuse(404, GONE, () => readFile(file)));
}

/** The console's own page, and the files that it shows. */
export const fileRoutes = (desk: Desk): Route[] => [
  { method: 'GET', path: /^\/$/, needs: 'browser', serve: (call) => own(call, 'index.html') },
  {
    method: 'GET',
    path: /^\/assets\/([a-z-]+\.(?:js|css|svg))$/,
    needs: 'browser',
    serve: (call) => own(call, call.parts[0] ?? ''),
  },
  { method: 'GET', path: /^\/files\/([\w-]+)\/(\d+)$/, needs: 'browser', serve: (call) => attachment(desk, call) },
  { method: 'GET', path: /^\/avatar$/, needs: 'browser', serve: (call) => avatar(desk, call) },
];
