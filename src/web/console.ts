import { z } from 'zod';
import { isOpen } from '../core/post/post.ts';
import type { Room } from '../core/post/room.ts';
import { named, talkers } from '../core/roster.ts';
import type { Desk } from '../host/ports/desk.ts';
import { type Call, orRefuse, parseJson, readBody, readJson, Refused, type Route, sendJson } from './http.ts';
import { changedPosts, type Event, stream } from './stream.ts';
import { boardOf } from './views/board.ts';
import { postView } from './views/post.ts';
import { type CommandResult, type PostView, UPLOAD_BYTES } from './wire.ts';

/** What the console shows that is not in the journal. Both are read again whenever the desk reports a change. */
export type Extras = {
  /** Markdown that stays at the top. */
  notes: string[];
  /** Posts to show among the journal's. One that has changed is a new object with the same id. */
  narration?: PostView[];
};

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
function live(desk: Desk, { notes, narration = [] }: Extras, { response }: Call): Promise<void> {
  const seen = new Map<string, number>();
  const narrated = new WeakSet<PostView>();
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
    if (isNew || seen.keys().some((id) => !posts.has(id)))
      yield ['kept', [...posts.keys(), ...narration.map(({ id }) => id)]];
    for (const post of changedPosts(desk, seen)) yield ['post', postView(desk, post)];
    for (const post of narration.filter((each) => !narrated.has(each))) {
      narrated.add(post);
      yield ['post', post];
    }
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
  const use = await readJson(request, commanding);
  const spec = desk.commands.find(({ name }) => name === use.name);
  // Discord checks this before it calls. Passed over, a misspelt `job` would make /stop stop everything.
  if (!spec || !Object.keys(use.options).every((given) => spec.options.some(({ name }) => name === given)))
    throw new Refused(400, 'There is no such command, or it has no such option.');
  const { text, files } = await desk.command(use);
  const texts = files.map(({ name, data }) => ({ name, text: new TextDecoder().decode(data) }));
  sendJson(response, 200, { text, files: texts } satisfies CommandResult);
}

function suggest(desk: Desk, { url, response }: Call): void {
  const asked = (name: string) => url.searchParams.get(name) ?? '';
  sendJson(response, 200, desk.suggest(asked('command'), asked('option'), asked('typed')));
}

/** What the console's page calls. Only these act as the owner. */
export const consoleRoutes = (desk: Desk, extras: Extras): Route[] => [
  { method: 'GET', path: /^\/console\/live$/, needs: 'browser', serve: (call) => live(desk, extras, call) },
  { method: 'GET', path: /^\/console\/suggest$/, needs: 'page', serve: (call) => suggest(desk, call) },
  { method: 'POST', path: /^\/console\/say$/, needs: 'page', serve: (call) => say(desk, call) },
  { method: 'POST', path: /^\/console\/answer$/, needs: 'page', serve: (call) => answer(desk, call) },
  { method: 'POST', path: /^\/console\/command$/, needs: 'page', serve: (call) => command(desk, call) },
];
