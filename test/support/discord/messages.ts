import type { Request, Route } from './http.ts';
import { dispatch, wireChannel, wireMessage } from './wire.ts';
import { channelOf, demand, historyOf, invalid, messageOf, now, Refusal } from './world.ts';
import type { Seen, Upload, World } from './world.ts';

const MIB = 1024 * 1024;
const NONCE_MS = 120_000;

type Draft = Pick<Seen, 'channel' | 'author' | 'authorId' | 'via'> &
  Partial<Omit<Seen, 'files'>> & { files?: Upload[] };

const readable = (file: Upload) => ({
  ...file,
  get text() {
    return new TextDecoder().decode(file.data);
  },
});

/** Adds a message, which reopens an archived thread, and tells the gateway. */
export function addMessage(world: World, draft: Draft): Seen {
  const channel = channelOf(world, draft.channel);
  if (channel.locked) throw new Refusal(403, 160005, 'Thread is locked');
  if (channel.archivedAt !== undefined) {
    channel.archivedAt = undefined;
    dispatch(world, 'THREAD_UPDATE', wireChannel(world, channel));
  }
  const flags = draft.flags ?? 0;
  const message: Seen = {
    id: world.snowflake(),
    content: '',
    pinged: [],
    extra: {},
    ...draft,
    files: (draft.files ?? []).map(readable),
    flags,
    silent: (flags & (1 << 12)) !== 0,
    ephemeral: (flags & (1 << 6)) !== 0,
    reactions: [],
    edits: [],
    deleted: false,
    at: now(),
  };
  world.messages.set(message.id, message);
  if (!message.ephemeral) dispatch(world, 'MESSAGE_CREATE', wireMessage(world, message));
  return message;
}

/** Checks the limits that the schema does not, and gives what the body would show. */
export function shown({ body, files }: Pick<Request, 'body' | 'files'>) {
  const content: string = body.content ?? '';
  const allowed = body.allowed_mentions ?? { parse: ['users', 'roles', 'everyone'] };
  if (content.length > 2000) invalid('content is over 2000 characters');
  if (!content.isWellFormed()) invalid('content has half a character');
  if (!content.trim() && files.length === 0 && !body.embeds?.length) {
    throw new Refusal(400, 50006, 'Cannot send an empty message');
  }
  if (allowed.parse?.includes('users') && allowed.users?.length) invalid('parse: users together with users');
  if (files.length > 10) invalid('more than 10 files');
  const sizes = files.map((file) => file.data.byteLength);
  if (sizes.some((size) => size > 10 * MIB) || sizes.reduce((a, b) => a + b, 0) > 25 * MIB) {
    throw new Refusal(413, 40005, 'Request entity too large');
  }
  const prose = content.replaceAll(/```[^]*?```/g, '');
  const pinged = [...prose.matchAll(/<@!?(\d+)>/g)]
    .map((match) => match[1])
    .filter((id) => allowed.parse?.includes('users') || allowed.users?.includes(id));
  if (allowed.parse?.includes('everyone') && /@(everyone|here)/.test(prose)) pinged.push('everyone');
  return { content: content.trim(), files, pinged: [...new Set(pinged)], flags: body.flags ?? 0 };
}

export function refuseIfArchived(world: World, channel: string) {
  if (channelOf(world, channel).archivedAt !== undefined) throw new Refusal(400, 50083, 'Thread is archived');
}

/** Edits a message. Mentions that an edit allows count as pings, so that a test sees a forgotten `allowed_mentions`. */
export function editMessage(world: World, message: Seen, request: Pick<Request, 'body' | 'files'>) {
  refuseIfArchived(world, message.channel);
  const kept = request.body.attachments ? [] : message.files;
  const next = shown({ body: { content: message.content, ...request.body }, files: [...kept, ...request.files] });
  message.edits.push(message.content);
  message.content = next.content;
  message.files = next.files.map(readable);
  message.pinged = [...new Set([...message.pinged, ...next.pinged])];
  dispatch(world, 'MESSAGE_UPDATE', wireMessage(world, message));
  return wireMessage(world, message);
}

export function deleteMessage(world: World, message: Seen) {
  message.deleted = true;
  dispatch(world, 'MESSAGE_DELETE', { id: message.id, channel_id: message.channel });
}

function create(world: World, channel: string, request: Request) {
  demand(world, 'send');
  if (request.files.length > 0) demand(world, 'attach');
  const { nonce, enforce_nonce } = request.body;
  if (String(nonce ?? '').length > 25) invalid('nonce is over 25 characters');
  const earlier = enforce_nonce ? world.nonces.get(nonce) : undefined;
  if (earlier && now() - earlier.at < NONCE_MS) return wireMessage(world, earlier.message);
  const { id, username } = world.users.bot;
  const message = addMessage(world, { channel, author: username, authorId: id, via: 'bot', ...shown(request) });
  if (nonce) world.nonces.set(nonce, { message, at: now() });
  return { ...wireMessage(world, message), nonce };
}

function page(world: World, channel: string, query: URLSearchParams) {
  demand(world, 'view');
  channelOf(world, channel);
  const limit = Number(query.get('limit') ?? 50);
  if (!(limit >= 1 && limit <= 100)) invalid('limit is not within 1 to 100');
  const [after, before] = [query.get('after'), query.get('before')];
  const all = historyOf(world, channel);
  const found = after
    ? all.filter((message) => BigInt(message.id) > BigInt(after)).slice(0, limit)
    : all.filter((message) => !before || BigInt(message.id) < BigInt(before)).slice(-limit);
  return found.reverse().map((message) => wireMessage(world, message, { reactions: true }));
}

export function messageRoutes(world: World): Route[] {
  const all = '/channels/{channel_id}/messages';
  const one = `${all}/{message_id}`;
  const own = (channel: string, id: string) => {
    const message = messageOf(world, channel, id);
    if (message.via !== 'bot') throw new Refusal(403, 50005, 'Cannot edit a message authored by another user');
    return message;
  };
  return [
    ['POST', all, (request, channel) => create(world, channel, request)],
    ['GET', all, (request, channel) => page(world, channel, request.query)],
    ['GET', one, (_, channel, id) => wireMessage(world, messageOf(world, channel, id), { reactions: true })],
    ['PATCH', one, (request, channel, id) => editMessage(world, own(channel, id), request)],
    ['DELETE', one, (_, channel, id) => deleteMessage(world, own(channel, id))],
    [
      'POST',
      '/channels/{channel_id}/typing',
      (_, channel) => void world.typing.push({ channel: channelOf(world, channel).id, at: now() }),
    ],
  ];
}
