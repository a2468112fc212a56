import { ChannelType, GatewayCloseCodes, Routes, type APIGuildChannel } from 'discord.js';
import { SetupError } from '../core/setup-error.ts';
import type { Api } from './api.ts';
import { isRefusal } from './errors.ts';

const PORTAL = 'In the Developer Portal (https://discord.com/developers/applications), open your application';

/** The error for a token that Discord does not accept. */
export function badToken(): SetupError {
  return new SetupError(
    `Discord rejected DISCORD_TOKEN. ${PORTAL}, choose Bot, then Reset Token, and put the new token in .env.`,
  );
}

/** The error for a permission that the bot cannot work without. */
function missingPermission(permission: string, channel: string): SetupError {
  return new SetupError(
    `The bot lacks the permission ${permission} in DISCORD_CHANNEL_ID (${channel}). ` +
      'In Discord, open Edit Channel, then Permissions, and allow it for the bot.',
  );
}

/** What a refusal in the main channel says about the set-up, if anything, given the permission that the request needs. */
export function channelFault(error: unknown, channel: string, permission: string): SetupError | undefined {
  if (!isRefusal(error)) return undefined;
  if (error.code === 10003) return unknownChannel(channel);
  if (error.code === 50001) {
    return new SetupError(
      `The bot cannot see DISCORD_CHANNEL_ID (${channel}). Invite it to that server, and allow it View Channel there.`,
    );
  }
  return error.code === 50013 ? missingPermission(permission, channel) : undefined;
}

function unknownChannel(channel: string): SetupError {
  return new SetupError(
    `DISCORD_CHANNEL_ID (${channel}) is not a text channel of a server that the bot is in. ` +
      'Turn on Developer Mode in Discord, right-click the channel, choose Copy Channel ID, and put that in .env.',
  );
}

/** The error for a gateway close code after which connecting again is forbidden. */
export function closeFault(code: GatewayCloseCodes): SetupError | undefined {
  if (code === GatewayCloseCodes.AuthenticationFailed) return badToken();
  if (code === GatewayCloseCodes.DisallowedIntents) {
    return new SetupError(
      `Message Content is off for the bot of DISCORD_TOKEN. ${PORTAL}, choose Bot, and turn on Message Content Intent.`,
    );
  }
  if (code < GatewayCloseCodes.InvalidShard || code > GatewayCloseCodes.DisallowedIntents) return undefined;
  return new SetupError(
    `Discord refused the connection (${code} ${GatewayCloseCodes[code]}). ` +
      'Give DISCORD_TOKEN a bot that only Banto uses, and update Banto.',
  );
}

/** Checks the main channel, waiting for as long as Discord is unreachable, and gives the id of its server. */
export async function findGuild(api: Api, id: string, onFailure: () => void): Promise<string | undefined> {
  const channel = await api.call<APIGuildChannel>('GET', Routes.channel(id), { onFailure }).catch((error: unknown) => {
    throw isRefusal(error) ? (channelFault(error, id, 'View Channel') ?? unknownChannel(id)) : error;
  });
  if (![ChannelType.GuildText, ChannelType.GuildAnnouncement].includes(channel.type ?? ChannelType.GuildText)) {
    throw unknownChannel(id);
  }
  return channel.guild_id;
}
