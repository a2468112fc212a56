import { createHash } from 'node:crypto';
import { ChannelType, RESTJSONErrorCodes, Routes } from 'discord.js';
import type { Delivery } from '../../host/ports/surface.ts';
import type { Context } from '../context.ts';
import { describe, hasCode, isRefusal } from '../errors.ts';
import type { Flight } from '../flights.ts';
import { contentOf, render, type Part } from '../text/render.ts';
import { clip } from '../text/split.ts';
import { createChoices } from './choices.ts';
import { evenWithoutFiles, sendOnce } from './once.ts';
import type { Voice } from './voices.ts';

const { UnknownMessage, InvalidActionOnArchivedThread, ThreadAlreadyCreatedForMessage } = RESTJSONErrorCodes;

/** Shows a whole post in one voice and place. `onFound` hears of a card that was there before anyone listened. */
export function createPoster(context: Context, onFound: (channel: string, ref: string) => void) {
  const { api, flights, log, owners, places } = context;
  const offer = createChoices(context);

  /** Edits the messages that the post has, and gives those that it still needs. Throws when all are gone. */
  async function revise(voice: Voice, refs: string[], parts: Part[]): Promise<string[]> {
    const kept = refs.slice(0, parts.length);
    let gone = 0;
    for (const [index, part] of parts.entries()) {
      const ref = kept[index];
      if (!ref) break;
      const edit = () => evenWithoutFiles(part, (form) => voice.edit(ref, form));
      try {
        await edit().catch(async (error: unknown) => {
          if (!hasCode(error, InvalidActionOnArchivedThread)) throw error;
          await api.call('PATCH', Routes.channel(voice.channel), { body: { archived: false } });
          await edit();
        });
      } catch (error) {
        if (!hasCode(error, UnknownMessage) || ++gone === kept.length) throw error;
      }
    }
    for (const ref of refs.slice(parts.length)) {
      flights.removing(ref);
      await api.bestEffort('delete a message that an edit left over', voice.remove(ref));
    }
    return kept;
  }

  async function startThread(channel: string, ref: string, title: string, priority: number) {
    const name = clip(title.toWellFormed().replaceAll(/\s+/g, ' ').trim(), 100) || '…';
    try {
      await api.call('POST', Routes.threads(channel, ref), { body: { name, auto_archive_duration: 1440 }, priority });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (!hasCode(error, ThreadAlreadyCreatedForMessage)) {
        log.warn({ channel, ...describe(error) }, 'Could not start a thread, so its posts go to the main channel');
        return;
      }
    }
    places.learn({ id: ref, type: ChannelType.PublicThread, parent_id: channel });
  }

  return async function post(voice: Voice, delivery: Delivery, flight: Flight): Promise<string[]> {
    const { key, message, thread, priority, maybeSentSince } = delivery;
    const { channel } = voice;
    const parts = render(message, { mentions: message.volume === 'ping' ? owners : [], signed: voice.signed });
    const isEdit = delivery.refs.length > 0;
    const refs = isEdit ? await revise(voice, delivery.refs, parts) : [];

    let since = maybeSentSince;
    flight.sending = refs.length < parts.length;
    for (const part of parts.slice(refs.length)) {
      // A post may shrink and grow again, and the old nonce would then bring back a deleted message.
      const identity = [key, channel, refs.length, isEdit && [Date.now(), contentOf(part)]];
      const nonce = createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 25);
      const { sent, found } = await sendOnce(context, voice, { part, nonce, after: refs.at(-1), since });
      flights.claim(flight, sent.id);
      refs.push(sent.id);
      if (sent.attachments?.length) flight.attached.push(...part.files);
      // Parts go in order, so none after a missing one was sent.
      if (!found) since = undefined;
    }
    flight.sending = false;

    const [first = '', last = first, former] = [refs[0], refs.at(-1), delivery.refs.at(-1)];
    if (former && former !== last && refs.includes(former)) await offer(channel, former, [], false);
    await offer(channel, last, message.choices, !isEdit);
    if (thread !== undefined && !isEdit) await startThread(channel, first, thread, priority);
    if (flight.unwatched && message.choices.length > 0) onFound(channel, last);
    return refs;
  };
}
