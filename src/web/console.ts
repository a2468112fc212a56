import { z } from 'zod';
import { isOpen } from '../core/post/post.ts';
import type { Room } from '../core/post/room.ts';
import { named, talkers } from '../core/roster.ts';
import type { Desk } from '../host/ports/desk.ts';
import { type Call, orRefuse, parseJson, readBody, readJson, Refused, type Route, sendJson } from './http.ts';
import { changedPosts, type Event, stream } from './stream.ts';
import { boardOf } from './views/board.ts';
import { postView } from './views/post.ts';
import { type CommandResult, UPLOAD_BYTES } from './wire.ts';

const act = z.object({
  key: z.string().min(1).max(100),
  room: z.custom<Room>((room) => typeof room === 'string' && /^(main|(channel|thread):[\w-]{1,40})$/.test(room)),
});
const saying = act.extend({
  text: z.string().max(1_000_000),
  agent: z.string().optional(),
  replyTo: z.string().optional(),
});
const commanding = act.extend({ name: z.string(), options: z.record(z.string(), z.string()) });
const answering = z.object({ post: z.string(), choice: z.enum(['yes', 'no', 'always']) });

/** Every post, then each change; the ids of all posts whenever some are forgotten; and each part of the board that changes. */
function live(desk: Desk, notes: string[], { response }: Call): Promise<void> {
  const seen = new Map<string, number>();
  const parts = new Map<string, string>();
  let lang: string | undefined;
  return stream(response, desk, function* (): Generator<Event> {
    const changed = Object.entries(boardOf(desk, notes)).filter(([name, part]) => {
      const [before, now] = [parts.get(name), JSON.stringify(part)];
      parts.set(name, now);
      return before !== now;
    });
    if (changed.length > 0) yield ['board', Object.fromEntries(changed)];
    const { posts } = desk.state();
    const isNew = lang !== desk.lang();
    lang = desk.lang();
    if (isNew) seen.clear();
    if (isNew || seen.keys().some((id) => !posts.has(id))) yield ['kept', [...posts.keys()]];
    for (const post of changedPosts(desk, seen)) yield ['post', postView(desk, post)];
    if (isNew) yield ['ready', {}];
  });
}

async function say(desk: Desk, { request, response }: Call): Promise<void> {
  const body = await readBody(request, UPLOAD_BYTES + 2 ** 19);
  const headers = { 'content-type': request.headers['content-type'] ?? '' };
  const form = await orRefuse(400, 'The body is not a form.', () => new Response(body, { headers }).formData());
  const json = form.get('message');
  const message = await parseJson(typeof json === 'string' ? json : '', saying);
  const files = form.getAll('file').filter((file) => typeof file !== 'string');
  if (!message.text.trim() && files.length === 0) throw new Refused(400, 'The message is empty.');
  if (message.agent !== undefined && !named(talkers(desk.state().settings), message.agent))
    throw new Refused(400, 'There is no such agent.');
  await desk.say({
    ...message,
    files: files.map((file) => ({ name: file.name, bytes: file.size, voice: false, load: () => file.bytes() })),
  });
  sendJson(response, 200, {});
}

async function answer(desk: Desk, { request, response }: Call): Promise<void> {
  const { post: id, choice } = await readJson(request, answering);
  const post = desk.state().posts.get(id);
  if (!post || !isOpen(post) || !post.choices.includes(choice))
    throw new Refused(409, 'That card is closed, or does not offer this answer.');
  await desk.answer(id, choice);
  sendJson(response, 200, {});
}

async function command(desk: Desk, { request, response }: Call): Promise<void> {
  const { text, files } = await desk.command(await readJson(request, commanding));
  const texts = files.map(({ name, data }) => ({ name, text: new TextDecoder().decode(data) }));
  sendJson(response, 200, { text, files: texts } satisfies CommandResult);
}

function suggest(desk: Desk, { url, response }: Call): void {
  const asked = (name: string) => url.searchParams.get(name) ?? '';
  sendJson(response, 200, desk.suggest(asked('command'), asked('option'), asked('typed')));
}

/** What the console's page calls. Only these act as the owner. */
export const consoleRoutes = (desk: Desk, notes: string[]): Route[] => [
  { method: 'GET', path: /^\/console\/live$/, needs: 'browser', serve: (call) => live(desk, notes, call) },
  { method: 'GET', path: /^\/console\/suggest$/, needs: 'page', serve: (call) => suggest(desk, call) },
  { method: 'POST', path: /^\/console\/say$/, needs: 'page', serve: (call) => say(desk, call) },
  { method: 'POST', path: /^\/console\/answer$/, needs: 'page', serve: (call) => answer(desk, call) },
  { method: 'POST', path: /^\/console\/command$/, needs: 'page', serve: (call) => command(desk, call) },
];
