import { PermissionFlagsBits as Bits } from 'discord.js';

/** What the bot is invited with. */
const NEEDED = [
  'ViewChannel',
  'SendMessages',
  'ReadMessageHistory',
  'AddReactions',
  'AttachFiles',
  'EmbedLinks',
  'ManageWebhooks',
  'CreatePublicThreads',
  'SendMessagesInThreads',
] as const;

export type Permission = (typeof NEEDED)[number];

export type Standing = {
  guild: { id: string; owner_id?: string; roles: { id: string; permissions: bigint }[] };
  member: { id: string; roles: string[] };
  overwrites: { id: string; allow: bigint; deny: bigint }[];
};

const union = (bits: bigint[]) => bits.reduce((all, more) => all | more, 0n);

/** The address at which a server's manager adds the bot. */
export const inviteLink = (application: string): string =>
  `https://discord.com/oauth2/authorize?client_id=${application}&scope=bot+applications.commands&permissions=${union(NEEDED.map((name) => Bits[name]))}`;

/** The needed permissions that a member lacks in a channel. Discord applies roles, then three layers of overwrites. */
export function lacking({ guild, member, overwrites }: Standing): Permission[] {
  // The role @everyone has the server's id.
  const roles = guild.roles.filter(({ id }) => id === guild.id || member.roles.includes(id));
  let held = union(roles.map(({ permissions }) => permissions));
  if (guild.owner_id === member.id || held & Bits.Administrator) return [];
  for (const ids of [[guild.id], member.roles.filter((id) => id !== guild.id), [member.id]]) {
    const layer = overwrites.filter(({ id }) => ids.includes(id));
    held = (held & ~union(layer.map(({ deny }) => deny))) | union(layer.map(({ allow }) => allow));
  }
  return NEEDED.filter((name) => !(held & Bits[name]));
}
