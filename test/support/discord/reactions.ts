import type { Route } from './http.ts';
import { refuseIfArchived } from './messages.ts';
import { dispatch } from './wire.ts';
import { demand, messageOf, type Reaction, type Seen, type World } from './world.ts';

const event = (message: Seen, { emoji, user, burst }: Reaction) => ({
  user_id: user,
  channel_id: message.channel,
  message_id: message.id,
  emoji: { id: null, name: emoji },
  burst,
  type: burst ? 1 : 0,
});

export function addReaction(world: World, message: Seen, reaction: Reaction) {
  refuseIfArchived(world, message.channel);
  if (message.reactions.some(({ emoji, user }) => emoji === reaction.emoji && user === reaction.user)) return;
  message.reactions.push(reaction);
  dispatch(world, 'MESSAGE_REACTION_ADD', event(message, reaction));
}

export function reactionRoutes(world: World): Route[] {
  const path = '/channels/{channel_id}/messages/{message_id}/reactions/{emoji_name}';
  const bot = world.users.bot.id;
  return [
    [
      'PUT',
      `${path}/@me`,
      (_, channel, id, emoji) => {
        demand(world, 'react');
        addReaction(world, messageOf(world, channel, id), { emoji, user: bot, burst: false });
      },
    ],
    [
      'DELETE',
      `${path}/@me`,
      (_, channel, id, emoji) => {
        const message = messageOf(world, channel, id);
        refuseIfArchived(world, channel);
        const own = message.reactions.find((reaction) => reaction.emoji === emoji && reaction.user === bot);
        if (!own) return;
        message.reactions = message.reactions.filter((reaction) => reaction !== own);
        dispatch(world, 'MESSAGE_REACTION_REMOVE', event(message, own));
      },
    ],
    [
      'GET',
      path,
      ({ query }, channel, id, emoji) =>
        messageOf(world, channel, id)
          .reactions.filter((reaction) => reaction.emoji === emoji && reaction.burst === (query.get('type') === '1'))
          .filter(({ user }) => BigInt(user) > BigInt(query.get('after') ?? 0))
          .sort((a, b) => Number(BigInt(a.user) - BigInt(b.user)))
          .slice(0, Number(query.get('limit') ?? 25))
          .map(({ user }) => ({ id: user, username: 'someone' })),
    ],
  ];
}
