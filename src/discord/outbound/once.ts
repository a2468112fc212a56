import { Routes, type APIMessage } from 'discord.js';
import type { Context } from '../context.ts';
import { describe, isRefusal } from '../errors.ts';
import { byAge, writtenAt } from '../snowflake.ts';
import { contentOf, withoutFiles, type Part } from '../text/render.ts';
import type { Voice } from './voices.ts';

/** How far this machine's clock may be ahead of Discord's. */
const SKEW_MS = 60_000;
const PAGE = 100;

export type Sending = {
  part: Part;
  nonce: string;
  /** The ref of the part before. */
  after?: string;
  /** When an earlier process may have sent it. */
  since?: number;
};

/** Shows a part with its files or, when Discord will not take them, without. */
export async function evenWithoutFiles<Result>(part: Part, show: (part: Part) => Promise<Result>): Promise<Result> {
  try {
    return await show(part);
  } catch (error) {
    if (part.files.length === 0 || !isRefusal(error) || error.status === 404) throw error;
    return show(withoutFiles(part));
  }
}

/** The oldest message since a time that shows this part and belongs to no post. */
async function findSent({ api, flights }: Context, voice: Voice, { part, after = '0' }: Sending, since: number) {
  const shows = (message: APIMessage) =>
    [part, withoutFiles(part)].some((form) => contentOf(form) === message.content.trim());
  const recent = (message: APIMessage) => byAge(message.id, after) > 0 && writtenAt(message) >= since - SKEW_MS;
  let found: APIMessage | undefined;
  for (let before: string | undefined; ;) {
    const query = { limit: String(PAGE), ...(before && { before }) };
    const page = await api.call<APIMessage[]>('GET', Routes.channelMessages(voice.channel), { query });
    const fresh = page.filter(recent).sort((a, b) => byAge(a.id, b.id));
    found = fresh.find((message) => voice.wrote(message) && shows(message) && !flights.claimed(message.id)) ?? found;
    if (fresh.length < PAGE) return found;
    before = fresh[0]?.id;
  }
}

/** Sends a part exactly once: whenever it may have gone through unseen, history is read before another try. */
export async function sendOnce(context: Context, voice: Voice, sending: Sending) {
  const { api, log } = context;
  let { since } = sending;
  for (let failures = 1; ; failures++) {
    if (since !== undefined) {
      const found = await api.bestEffort('look for a post in history', findSent(context, voice, sending, since));
      if (found) return { sent: found, found: true };
    }
    const startedAt = Date.now();
    try {
      const message = await evenWithoutFiles(sending.part, (part) => voice.send(part, sending.nonce));
      // An earlier process may have used this nonce for an earlier wording, and that message is what came back.
      const stale = sending.since !== undefined && message.content !== contentOf(sending.part);
      if (stale) await evenWithoutFiles(sending.part, (part) => voice.edit(message.id, part));
      return { sent: message, found: stale };
    } catch (error) {
      if (api.signal.aborted || isRefusal(error)) throw error;
      log.warn({ failures, ...describe(error) }, 'A post may not have reached Discord');
      since ??= startedAt;
      await api.backOff(failures);
    }
  }
}
