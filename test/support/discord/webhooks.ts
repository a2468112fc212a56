import { randomUUID } from 'node:crypto';
import type { Request, Route } from './http.ts';
import { addMessage, deleteMessage, editMessage, shown } from './messages.ts';
import { wireMessage, wireWebhook } from './wire.ts';
import { channelOf, demand, invalid, messageOf, Refusal, type User, type Webhook, type World } from './world.ts';

function checkName(name: string) {
  if (!name.trim() || name.length > 80) invalid('a webhook name is 1 to 80 characters');
  if (/discord|clyde|```|^(everyone|here)$/i.test(name)) invalid(`a webhook cannot be named ${name}`);
}

export function addWebhook(world: World, channel: string, creator: User, name: string, avatar?: string): Webhook {
  if (channelOf(world, channel).parent) throw new Refusal(400, 50024, 'Cannot execute action on this channel type');
  checkName(name);
  if (avatar && !/^data:image\/(png|jpeg|gif|webp);base64,./.test(avatar)) invalid('avatar is not an image');
  if ([...world.webhooks.values()].filter((webhook) => webhook.channel === channel).length >= 15) {
    throw new Refusal(400, 30007, 'Maximum number of webhooks reached (15)');
  }
  const webhook = { id: world.snowflake(), token: `hook-token-${randomUUID()}`, channel, name, avatar, creator };
  world.webhooks.set(webhook.id, webhook);
  return webhook;
}

export function webhookRoutes(world: World): Route[] {
  const find = (id: string, token?: string) => {
    const webhook = world.webhooks.get(id);
    if (!webhook) throw new Refusal(404, 10015, 'Unknown Webhook');
    if (token && token !== webhook.token) throw new Refusal(401, 50027, 'Invalid Webhook Token');
    return webhook;
  };
  const place = (webhook: Webhook, { query }: Request) => {
    const thread = query.get('thread_id');
    if (thread && channelOf(world, thread).parent !== webhook.channel) throw new Refusal(400, 10003, 'Unknown Channel');
    return thread ?? webhook.channel;
  };
  const own = (request: Request, id: string, token: string, ref: string) => {
    const message = messageOf(world, place(find(id, token), request), ref);
    if (message.authorId !== id) throw new Refusal(404, 10008, 'Unknown Message');
    return message;
  };
  const execute = (request: Request, id: string, token: string) => {
    const webhook = find(id, token);
    const { username: author = webhook.name, avatar_url: avatar = webhook.avatar } = request.body;
    checkName(author);
    const channel = place(webhook, request);
    const message = addMessage(world, { channel, author, authorId: id, via: 'webhook', avatar, ...shown(request) });
    return request.query.get('wait') === 'true' ? wireMessage(world, message) : undefined;
  };
  const one = '/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}';
  return [
    [
      'GET',
      '/channels/{channel_id}/webhooks',
      (_, channel) => {
        demand(world, 'webhooks');
        const here = [...world.webhooks.values()].filter((hook) => hook.channel === channelOf(world, channel).id);
        return here.map((webhook) => wireWebhook(world, webhook));
      },
    ],
    [
      'POST',
      '/channels/{channel_id}/webhooks',
      ({ body }, channel) => {
        demand(world, 'webhooks');
        return wireWebhook(world, addWebhook(world, channel, world.users.bot, body.name, body.avatar));
      },
    ],
    ['PATCH', '/webhooks/{webhook_id}', ({ body }, id) => wireWebhook(world, Object.assign(find(id), body))],
    ['POST', '/webhooks/{webhook_id}/{webhook_token}', execute],
    ['PATCH', one, (request, id, token, ref) => editMessage(world, own(request, id, token, ref), request)],
    ['DELETE', one, (request, id, token, ref) => deleteMessage(world, own(request, id, token, ref))],
  ];
}
