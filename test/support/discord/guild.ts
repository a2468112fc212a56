import type { Route } from './http.ts';
import { wireChannel } from './wire.ts';
import { channelOf, demand, Refusal, type World } from './world.ts';

type Overwrite = { id: string; type: 0 | 1; allow: string; deny: string };

const VIEW_AND_SEND = String((1 << 10) | (1 << 11));

/** The application, the server and its members, as set-up reads them. `setup` is live, and a test may change it. */
export function createGuild(world: World) {
  const { bot, owner, secondOwner, stranger, otherBot } = world.users;
  const [botRole, voice] = [world.snowflake(), world.snowflake()];
  const setup = {
    botRole,
    voice,
    joined: true,
    /** Fields of the application. */
    application: { flags: 1 << 19, owner, team: null } as Record<string, unknown>,
    /** The permissions of each role. These are only reported: `deny` is what makes requests fail. */
    roles: { [world.guild]: VIEW_AND_SEND, [botRole]: '309774634048' },
    /** By channel. */
    overwrites: {} as Record<string, Overwrite[]>,
  };

  const roles = () => Object.entries(setup.roles).map(([id, permissions]) => ({ id, name: 'role', permissions }));
  const voiceChannel = { id: voice, guild_id: world.guild, type: 2, name: 'lounge', permission_overwrites: [] };
  const channel = (id: string) => ({
    ...wireChannel(world, channelOf(world, id)),
    permission_overwrites: setup.overwrites[id] ?? [],
  });
  const inGuild =
    (answer: (id: string) => unknown): Route[2] =>
    (_, guild, id) => {
      if (!setup.joined || guild !== world.guild) throw new Refusal(403, 50001, 'Missing Access');
      return answer(id);
    };
  function member(id: string) {
    const user = [bot, owner, secondOwner, stranger, otherBot].find((one) => one.id === id);
    if (!user) throw new Refusal(404, 10007, 'Unknown Member');
    return { user, roles: user === bot ? [botRole] : [] };
  }

  const routes: Route[] = [
    ['GET', '/users/@me', () => bot],
    ['GET', '/users/@me/guilds', () => (setup.joined ? [{ id: world.guild, name: 'Shop' }] : [])],
    ['GET', '/applications/@me', () => ({ id: bot.id, name: 'Banto', ...setup.application })],
    [
      'GET',
      '/guilds/{guild_id}',
      inGuild(() => ({ id: world.guild, name: 'Shop', owner_id: owner.id, roles: roles() })),
    ],
    ['GET', '/guilds/{guild_id}/roles', inGuild(roles)],
    ['GET', '/guilds/{guild_id}/members/{user_id}', inGuild(member)],
    [
      'GET',
      '/guilds/{guild_id}/channels',
      inGuild(() => [
        voiceChannel,
        ...[...world.channels.values()].filter((one) => !one.parent).map(({ id }) => channel(id)),
      ]),
    ],
    [
      'GET',
      '/channels/{channel_id}',
      (_, id) => {
        demand(world, 'view');
        return id === voice ? voiceChannel : channel(id);
      },
      (id) => id === voice || id in setup.overwrites,
    ],
  ];
  return { setup, routes };
}
