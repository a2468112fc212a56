import { setTimeout as sleep } from 'node:timers/promises';
import { variables } from '../../config/env.ts';
import { discordId } from '../../config/values.ts';
import { SetupError } from '../../core/setup-error.ts';
import type { Answer } from '../../discord/setup/ask.ts';
import {
  type Application,
  type Channel,
  inspectDiscord,
  type Inspector,
  type User,
} from '../../discord/setup/inspect.ts';
import { inviteLink } from '../../discord/setup/permissions.ts';
import { printable } from '../invocation.ts';
import { Mistake, type Talk, untilRight } from './talk.ts';

const LOOK_EVERY_MS = 2000;

/** A value from a flag, which is taken, and one from the settings, which a person is only offered. */
type Given = { flag?: string; current?: string };

type Bot = { token: string; discord: Inspector; user?: User; application?: Application };

/** Discord's answer. Where it will not tell, that is said and set-up goes on; where it is out of reach, set-up ends. */
function told<T>({ words, warn }: Talk, what: string, answer: Answer<T>): T | undefined {
  if (answer.miss === 'token') throw new Mistake(words.badToken);
  if (answer.miss === 'unreachable') throw new SetupError(words.unchecked(what, words.unreachable(answer.reason)));
  if (answer.miss) warn(words.unchecked(what, words.untold(answer.reason)));
  return answer.value;
}

/** Takes a token that Discord accepts, and prints the invite link. */
export async function findBot(talk: Talk, { flag, current }: Given, apiUrl: string | undefined): Promise<Bot> {
  const { words, ask } = talk;
  const bot = await untilRight(talk, async (first) => {
    const kept = first && !flag && current && (!ask || (await ask.confirm(words.keepToken))) ? current : undefined;
    const typed = (first ? flag : undefined) ?? kept ?? (await ask?.secret(words.askToken));
    if (!typed) throw new SetupError(words.noToken);
    const token = variables.shape.DISCORD_TOKEN.safeParse(typed.trim()).data;
    if (!token) throw new Mistake(words.garbled);
    const discord = inspectDiscord({ token, apiUrl });
    return { token, discord, user: told(talk, words.token, await discord.bot()) };
  });
  if (bot.user) talk.say(words.accepted(bot.user.username));
  const application = told(talk, words.application, await bot.discord.application());
  if (application?.readsMessages === false) talk.warn(words.contentOff);
  const id = application?.id ?? bot.user?.id;
  if (id) talk.say(words.invite(inviteLink(id)));
  return { ...bot, application };
}

async function channelsOnceJoined(talk: Talk, discord: Inspector, waitMs: number) {
  const deadline = Date.now() + waitMs;
  for (let looks = 0; ; looks++) {
    const channels = told(talk, talk.words.channels, await discord.textChannels());
    if (!channels || channels.length > 0) return channels ?? [];
    if (Date.now() >= deadline) throw new SetupError(talk.words.notJoined);
    if (looks === 0) talk.say(talk.words.waiting);
    await sleep(LOOK_EVERY_MS);
  }
}

async function pickChannel(talk: Talk, discord: Inspector, { flag, current }: Given, waitMs: number) {
  const { words, ask } = talk;
  const wanted = flag ?? (ask ? undefined : current);
  const isId = wanted !== undefined && /^\d+$/.test(wanted);
  if (isId && waitMs === 0) return wanted;
  const channels = await channelsOnceJoined(talk, discord, waitMs);
  if (isId) return wanted;
  const bare = (name: string) => name.replace(/^#/, '').normalize('NFKC').toLowerCase();
  const [only, ...others] = channels.filter(({ name }) => !wanted || bare(name) === bare(wanted));
  if (only && others.length === 0 && (wanted || !ask)) return only.id;
  if (wanted) talk.warn(only ? words.severalChannels : words.noChannel);
  const labels = new Map(channels.map(({ id, name, server }) => [id, `#${name} (${server})`]));
  if (!ask)
    throw new SetupError(printable([words.whichChannel, ...[...labels].map((row) => row.join('  '))].join('\n  ')));
  return labels.size > 0 ? ask.choose(words.askChannel, labels, current) : ask.text(words.askChannelId);
}

/** Waits for the bot to join a server, and settles the main channel. `channel` is absent if it could not be checked. */
export function findChannel(talk: Talk, { discord, user }: Bot, given: Given, waitMs: number) {
  const { words } = talk;
  return untilRight(talk, async (first): Promise<{ id: string; channel?: Channel }> => {
    const id = await pickChannel(talk, discord, first ? given : {}, waitMs);
    if (!discordId.safeParse(id).success) throw new Mistake(words.notIds);
    const channel = told(talk, words.mainChannel, await discord.channel(id));
    if (typeof channel === 'string') throw new Mistake(words.channel[channel](id));
    if (!channel) return { id };
    talk.say(words.chosen(channel.name, id));
    const presence = user && told(talk, words.permissions, await discord.presence(channel, user.id));
    const lacks = typeof presence === 'object' ? presence.lacks : [];
    if (lacks.length > 0) talk.warn(words.lacks(lacks.map((name) => words.permission[name])));
    return { id, channel };
  });
}

/** Settles who may talk and approve: those given, or else the owner of the application or of its team. */
export function findOwners(talk: Talk, { discord, application }: Bot, { flag, current }: Given, channel?: Channel) {
  const { words, ask } = talk;
  const { owner, team = [] } = application ?? {};
  const named = ({ username, id }: User) => `${username} (${id})`;
  if (!flag && team.length > 1) talk.say(words.team(team.map(named)));

  return untilRight(talk, async (first) => {
    let typed = first ? (flag ?? current ?? owner?.id) : undefined;
    if (ask && typed && !flag && !(await ask.confirm(words.confirmOwner(typed === owner?.id ? named(owner) : typed)))) {
      typed = undefined;
    }
    typed ??= await ask?.text(words.askOwners);
    if (!typed) throw new SetupError(words.noOwner);
    const ids = variables.shape.DISCORD_OWNER_IDS.safeParse(typed).data;
    if (!ids) throw new Mistake(words.notIds);
    const names = [];
    for (const id of ids) {
      const presence = channel && told(talk, words.owner(id), await discord.presence(channel, id));
      if (presence === 'absent') throw new Mistake(words.notMember(id));
      if (presence?.user?.bot) throw new Mistake(words.isBot(id));
      names.push(presence?.user ? named(presence.user) : id);
    }
    talk.say(words.owners(names));
    return ids;
  });
}
