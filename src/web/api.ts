import { hash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { atCap } from '../core/model/budget.ts';
import { talkers } from '../core/roster.ts';
import type { Desk } from '../host/ports/desk.ts';
import { awaitAnswer } from './answer.ts';
import { type Call, readJson, Refused, type Route, sendJson, whileConnected } from './http.ts';
import { changedPosts, filteredJson, stream } from './stream.ts';
import { discordLink } from './views/board.ts';
import { postEvent } from './views/post.ts';

const sending = z.strictObject(
  {
    message: z.string('must be given, as text.').regex(/\S/, 'is empty.'),
    agent: z.string('must be the id or name of an agent.').nullish(),
    source: z
      .string('must be text.')
      .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._/-]{0,39}$/u, 'must be up to 40 letters, digits, spaces and ._/- signs.')
      .default('script'),
    wait: z.boolean('must be true or false.').default(false),
  },
  'must be an object with "message", and perhaps "agent", "source" and "wait".',
);

async function send(desk: Desk, { request, response }: Call): Promise<void> {
  const { message, agent, source, wait } = await readJson(request, sending);
  // With the message in it, a key that is used again by mistake cannot swallow another message.
  const key = hash('sha256', JSON.stringify([request.headers['idempotency-key'] || randomUUID(), agent, message]));
  const sent = await desk.send({ key, text: message, source, agent: agent ?? undefined });
  if (sent.is === 'no-such-agent') {
    const ids = talkers(desk.state().settings).map(({ id }) => id);
    throw new Refused(400, `agent: there is no such agent. Use one of: ${ids.join(', ')}.`);
  }
  if (sent.is === 'queue-full') throw new Refused(429, 'Too many messages are waiting for that agent. Send it later.');
  if (sent.is !== 'taken') return sendJson(response, 202, { status: sent.is });
  if (!wait) return sendJson(response, 202, { status: 'taken', agent: sent.agent });

  const { posts, held } = await awaitAnswer(desk, sent, whileConnected(response));
  const answers = posts.map((post) => postEvent(desk, post));
  const status = held ? 'held' : answers.length > 0 ? 'answered' : 'unanswered';
  sendJson(response, held ? 202 : 200, JSON.parse(filteredJson(desk, { status, agent: sent.agent, answers })));
}

function health(desk: Desk, modelMissing: boolean, { response }: Call): void {
  const state = desk.state();
  const discord = discordLink(state);
  const isHeld = atCap(state, desk.now()) || state.outages.values().some(({ until = Infinity }) => until > desk.now());
  const model = modelMissing ? 'missing' : isHeld ? 'held' : 'ready';
  const isUp = discord === 'live' || discord === 'off';
  sendJson(response, isUp ? 200 : 503, {
    status: isUp ? (model === 'ready' ? 'ok' : 'degraded') : 'down',
    discord,
    model,
  });
}

function events(desk: Desk, { response }: Call): Promise<void> {
  const seen = new Map(
    desk
      .state()
      .posts.values()
      .map(({ id, revision }) => [id, revision]),
  );
  return stream(response, desk, () => changedPosts(desk, seen).map((post) => ['post', postEvent(desk, post)]));
}

/** What scripts and outside agents may call. */
export const apiRoutes = (desk: Desk, modelMissing: boolean): Route[] => [
  { method: 'POST', path: /^\/send$/, needs: 'script', serve: (call) => send(desk, call) },
  { method: 'GET', path: /^\/events$/, needs: 'script', serve: (call) => events(desk, call) },
  { method: 'GET', path: /^\/health$/, needs: 'anyone', serve: (call) => health(desk, modelMissing, call) },
];
