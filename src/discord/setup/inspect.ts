import {
  ApplicationFlags,
  ChannelType,
  RESTJSONErrorCodes as Codes,
  Routes,
  TeamMemberMembershipState,
} from 'discord.js';
import { z } from 'zod';
import { type Answer, asking } from './ask.ts';
import { lacking, type Permission } from './permissions.ts';
import { testCard } from './test-card.ts';

const bits = z.union([z.string(), z.number()]).pipe(z.coerce.bigint());
const User = z.object({ id: z.string(), username: z.string().default(''), bot: z.boolean().optional() });
const Roles = z.array(z.object({ id: z.string(), permissions: bits }));
const Guild = z.object({ owner_id: z.string().optional(), roles: Roles.min(1) });
const Member = z.object({
  user: User.optional(),
  roles: z.array(z.string()),
  communication_disabled_until: z.string().nullish(),
});
const Channel = z
  .object({
    id: z.string(),
    type: z.enum(ChannelType).optional().catch(ChannelType.DM),
    name: z.string().nullish(),
    guild_id: z.string().optional(),
    position: z.number().default(0),
    permission_overwrites: z.array(z.object({ id: z.string(), allow: bits, deny: bits })).optional(),
  })
  .transform(({ type = ChannelType.GuildText, name, ...rest }) => ({
    ...rest,
    name: name ?? rest.id,
    isText: type === ChannelType.GuildText || type === ChannelType.GuildAnnouncement,
  }));
const Team = z.object({
  owner_user_id: z.string().optional(),
  members: z.array(z.object({ user: User, membership_state: z.enum(TeamMemberMembershipState).optional() })),
});
const CONTENT = ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited;
const Application = z
  .object({ id: z.string(), flags: z.number().optional(), owner: User.nullish(), team: Team.nullish() })
  .transform(({ id, flags, owner, team }) => {
    const members = (team?.members ?? [])
      .filter((member) => member.membership_state !== TeamMemberMembershipState.Invited)
      .map(({ user }) => user);
    return {
      id,
      readsMessages: flags === undefined ? undefined : (flags & CONTENT) !== 0,
      // The `owner` of a team's application is a stand-in account that nobody can speak as.
      owner: team ? members.find((user) => user.id === team.owner_user_id) : (owner ?? undefined),
      team: members,
    };
  });

export type User = z.infer<typeof User>;
export type Channel = z.infer<typeof Channel>;
export type Application = z.infer<typeof Application>;
export type Inspector = ReturnType<typeof inspectDiscord>;

/** A channel, or why Banto could not use it. */
export type Found = Channel | 'unknown' | 'hidden' | 'not-text';

/** How a user stands in a channel; `absent` when they are not in its server. */
export type Presence = { user?: User; lacks: Permission[]; timedOut: boolean } | 'absent';

/** What set-up asks of Discord. It uses no gateway session, so a running Banto is not disturbed. */
export function inspectDiscord(options: { token: string; apiUrl?: string }) {
  const ask = asking(options);

  async function rolesOf(id: string): Promise<Answer<z.infer<typeof Guild>>> {
    const guild = await ask(Guild, Routes.guild(id));
    if (guild.miss !== 'unsupported') return guild;
    return ask(
      Roles.min(1).transform((roles) => ({ roles })),
      Routes.guildRoles(id),
    );
  }

  return {
    bot: () => ask(User, Routes.user()),

    async application(): Promise<Answer<Application>> {
      const current = await ask(Application, Routes.currentApplication());
      return current.miss === 'unsupported' ? ask(Application, Routes.oauth2CurrentApplication()) : current;
    },

    /** The text channels of every server that the bot is in. */
    async textChannels(): Promise<Answer<(Channel & { server: string })[]>> {
      const guilds = await ask(z.array(z.object({ id: z.string(), name: z.string() })), Routes.userGuilds());
      if (guilds.miss) return guilds;
      const found = [];
      for (const { id, name } of guilds.value) {
        const channels = await ask(z.array(Channel), Routes.guildChannels(id));
        if (channels.miss) return channels;
        const text = channels.value.filter(({ isText }) => isText).sort((a, b) => a.position - b.position);
        found.push(...text.map((channel) => ({ ...channel, server: name })));
      }
      return { value: found };
    },

    async channel(id: string): Promise<Answer<Found>> {
      const answer = await ask(Channel, Routes.channel(id));
      if (!answer.miss) return answer.value.isText ? answer : { value: 'not-text' };
      if (answer.code === Codes.MissingAccess) return { value: 'hidden' };
      const unknown = answer.code === Codes.UnknownChannel || answer.code === Codes.InvalidFormBodyOrContentType;
      return unknown ? { value: 'unknown' } : answer;
    },

    async presence({ guild_id, permission_overwrites: overwrites }: Channel, id: string): Promise<Answer<Presence>> {
      if (!guild_id || !overwrites) return { miss: 'unsupported', reason: 'no guild_id or permission_overwrites' };
      const [member, guild] = await Promise.all([ask(Member, Routes.guildMember(guild_id, id)), rolesOf(guild_id)]);
      if (member.miss) {
        return member.code === Codes.UnknownMember || member.code === Codes.UnknownUser ? { value: 'absent' } : member;
      }
      if (guild.miss) return guild;
      const { user, roles, communication_disabled_until: until } = member.value;
      const lacks = lacking({ guild: { ...guild.value, id: guild_id }, member: { id, roles }, overwrites });
      return { value: { user, lacks, timedOut: Date.parse(until ?? '') > Date.now() } };
    },

    testCard: (card: Parameters<typeof testCard>[1]) => testCard(ask, card),
  };
}
