import { GatewayDispatchEvents as Events, type APIMessage, type GatewayDispatchPayload } from 'discord.js';
import type { Listener } from '../../host/ports/surface.ts';
import type { Context } from '../context.ts';
import { choiceOf } from '../emoji.ts';
import { describe } from '../errors.ts';
import type { Place } from '../places.ts';
import { byAge, newest } from '../snowflake.ts';
import { checkCard } from './answers.ts';
import { createCatchUp } from './catch-up.ts';
import { fromOwner, toIncoming } from './incoming.ts';
import { createLanes } from './lanes.ts';

/** A message holds up those behind it, so it waits only this long for the journal to learn what it answers. */
const HOLD_MS = 15_000;
const NEW_CHANNELS_MS = 1000;
const BOOKMARK_MS = 600_000;

type Link = Parameters<Listener['link']>[0];

/** Hands what owners do to the runtime: in order, after any gap has been closed, and with the state of the link. */
export function createInbox(context: Context) {
  const { api, flights, listener, log, owners, places, self } = context;
  const report = (error: unknown) => {
    if (!api.signal.aborted) log.error(describe(error), 'Could not handle an event from Discord');
  };
  const lanes = createLanes(report);
  const catchUp = createCatchUp(context, take);
  let link: Link | undefined;
  let connection = 0;
  let replaying = false;
  let lastSeen = '0';

  async function setLink(state: Link) {
    if (state === link || api.signal.aborted) return;
    link = state;
    await listener.link(state).catch(report);
  }

  async function take(message: APIMessage, place: Place) {
    const incoming = toIncoming(context, message, place);
    if (place.parent) await flights.settled(place.channel, { asThread: true, limitMs: HOLD_MS });
    if (incoming.replyTo && !owners.includes(message.referenced_message?.author.id ?? '')) {
      await flights.settled(incoming.replyTo.ref, { limitMs: HOLD_MS });
    }
    api.signal.throwIfAborted();
    await listener.message(incoming);
    if (byAge(message.id, listener.bookmark(place.channel) ?? '0') > 0) {
      await listener.setBookmark(place.channel, message.id);
    }
  }

  async function hear(message: APIMessage) {
    if (catchUp.took(message.id)) return;
    const place = await places.find(message.channel_id);
    if (listener.channels().some((id) => id === place.channel || id === place.parent)) await take(message, place);
  }

  /** Runs a task about one of Banto's posts. While the journal lacks the post, the task waits in a lane of its own. */
  function aboutPost(channel: string, ref: string, task: () => Promise<void>) {
    const own = `post ${ref}`;
    lanes.run(listener.knows(ref) && !lanes.busy(own) ? channel : own, async () => {
      if ((await flights.settled(ref)) && !api.signal.aborted) await task();
    });
  }

  function deleted(channel: string, refs: string[]) {
    for (const ref of refs) if (!flights.removed(ref)) aboutPost(channel, ref, () => listener.deleted(ref));
  }

  /** Goes live once the events so far, and the gap if there is one, have been handled. */
  function goLive({ gap }: { gap: boolean }) {
    const current = connection;
    replaying = false;
    if (gap) flights.noteGap();
    lanes.alone(async () => {
      for (let failures = 1; gap; failures++) {
        try {
          await catchUp.run();
          break;
        } catch (error) {
          report(error);
          await api.backOff(failures);
        }
      }
      if (current === connection) await setLink('live');
    });
  }

  function onMessage(message: APIMessage) {
    const { id, channel_id: channel, author, webhook_id } = message;
    lastSeen = newest([lastSeen, id]);
    if (fromOwner(message, owners)) {
      // What was missed keeps its order across channels too, so that a later "stop" comes later.
      if (replaying) lanes.alone(() => hear(message));
      else lanes.run(channel, () => hear(message));
    } else if (webhook_id || author.id === self.user) lanes.run(channel, () => catchUp.replied(channel, id));
  }

  function onEvent({ t, d }: GatewayDispatchPayload): void {
    // A resumed connection replays what was missed before it says that it has resumed.
    if (link === 'down' || t === Events.Ready) void setLink('catching-up');
    if (t === Events.Ready || t === Events.Resumed) goLive({ gap: t === Events.Ready });
    else if (t === Events.MessageCreate) onMessage(d);
    else if (t === Events.MessageReactionAdd) {
      const choice = owners.includes(d.user_id) && choiceOf(d.emoji);
      if (!choice) return;
      aboutPost(d.channel_id, d.message_id, () => listener.answered(d.message_id, [{ choice, user: d.user_id }]));
    } else if (t === Events.MessageDelete) deleted(d.channel_id, [d.id]);
    else if (t === Events.MessageDeleteBulk) deleted(d.channel_id, d.ids);
  }

  function every(ms: number, task: () => void) {
    const timer = setInterval(() => link === 'live' && task(), ms).unref();
    api.signal.addEventListener('abort', () => clearInterval(timer));
  }

  every(NEW_CHANNELS_MS, () => catchUp.hasUnmet() && lanes.alone(catchUp.meet));
  // Events can arrive a little out of order, so the bookmark stays one round behind.
  let settled = lastSeen;
  every(BOOKMARK_MS, () => {
    const ref = settled;
    settled = lastSeen;
    lanes.later(() => catchUp.passed(ref));
  });

  return {
    onEvent,
    starting: () => setLink('catching-up'),
    /** Comes before the first connection, so that nothing written once the bot shows as online can be missed. */
    prepare: catchUp.meet,
    down: (): void => {
      connection++;
      replaying = true;
      void setLink('down');
    },
    recheck: (channel: string, ref: string) => aboutPost(channel, ref, () => checkCard(context, channel, ref)),
  };
}
