import { MessageFlags, RESTJSONErrorCodes, Routes, type APIMessage, type RouteLike } from 'discord.js';
import type { Delivery, Persona } from '../../host/ports/surface.ts';
import type { Call } from '../api.ts';
import type { Context } from '../context.ts';
import { hasCode } from '../errors.ts';
import type { Place } from '../places.ts';
import { payloadOf, type Part } from '../text/render.ts';
import { appearanceOf, type Webhook, type Webhooks } from './webhooks.ts';

const { UnknownWebhook, InvalidWebhookToken } = RESTJSONErrorCodes;

/** A way to write one delivery in one place: as the bot, or as an agent through a webhook. */
export type Voice = {
  channel: string;
  /** Whether an agent's name has to be in the text. */
  signed: boolean;
  /** Tries once, because a failure may hide a success. */
  send(part: Part, nonce: string): Promise<APIMessage>;
  edit(ref: string, part: Part): Promise<unknown>;
  remove(ref: string): Promise<unknown>;
  wrote(message: APIMessage): boolean;
};

function sending({ message, priority }: Delivery, part: Part, fields: object): Call {
  const { body, files } = payloadOf(part);
  const flags =
    (message.volume === 'silent' ? MessageFlags.SuppressNotifications : 0) |
    (message.persona ? 0 : MessageFlags.SuppressEmbeds);
  return { body: { ...body, ...(flags && { flags }), ...fields }, files, priority, tries: 1 };
}

function editing({ priority }: Delivery, part: Part): Call {
  const { body, files } = payloadOf(part);
  return { body: { attachments: [], ...body }, files, priority };
}

/** The runtime's voice, and an agent's last resort. */
export function botVoice({ api, self }: Context, { channel }: Place, delivery: Delivery): Voice {
  return {
    channel,
    signed: true,
    send: (part, nonce) =>
      api.call('POST', Routes.channelMessages(channel), sending(delivery, part, { nonce, enforce_nonce: true })),
    edit: (ref, part) => api.call('PATCH', Routes.channelMessage(channel, ref), editing(delivery, part)),
    remove: (ref) => api.call('DELETE', Routes.channelMessage(channel, ref), { priority: delivery.priority }),
    wrote: ({ author, webhook_id }) => author.id === self.user && !webhook_id,
  };
}

/** An agent's voice. A webhook belongs to a channel, and reaches its threads by their id. */
export function agentVoice(
  { api }: Context,
  webhooks: Webhooks,
  { channel, parent }: Place,
  delivery: Delivery,
  persona: Persona,
): Voice {
  const home = parent ?? channel;
  const appearance = appearanceOf(persona);

  async function call(method: 'POST' | 'PATCH' | 'DELETE', route: (hook: Webhook) => RouteLike, request: Call) {
    const query = { ...(method === 'POST' && { wait: 'true' }), ...(parent && { thread_id: channel }) };
    for (let replaced = false; ; replaced = true) {
      const hook = await webhooks.of(home, persona);
      try {
        return await api.call<APIMessage>(method, route(hook), { ...request, query, auth: false });
      } catch (error) {
        if (!hasCode(error, UnknownWebhook, InvalidWebhookToken)) throw error;
        webhooks.forget(home);
        if (replaced) throw error;
      }
    }
  }

  const message = (ref: string) => (hook: Webhook) => Routes.webhookMessage(hook.id, hook.token, ref);
  return {
    channel,
    signed: false,
    send: (part) => call('POST', (hook) => Routes.webhook(hook.id, hook.token), sending(delivery, part, appearance)),
    edit: (ref, part) => call('PATCH', message(ref), editing(delivery, part)),
    remove: (ref) => call('DELETE', message(ref), { priority: delivery.priority }),
    // Not by webhook id: the one that sent it may have been deleted since.
    wrote: ({ author, webhook_id }) => Boolean(webhook_id) && author.username === appearance.username,
  };
}
