import { onSubscription } from '../../config/credentials.ts';
import type { Miss } from '../../discord/setup/ask.ts';
import { about, type Finding } from './finding.ts';
import type { Subject } from './subject.ts';
import type { Words } from './words.ts';

type Discord = NonNullable<Subject['discord']>;

const missed = (words: Words, title: string, { miss, reason }: Miss): Finding =>
  about(title).unknown(miss === 'unreachable' ? words.unreachable(reason) : words.untold(reason));

/** Runs a check, unless that of the token has shown that Discord will not answer. */
async function withDiscord(
  { discord, words }: Subject,
  title: string,
  check: (discord: Discord) => Promise<Finding[]>,
) {
  const miss = (await discord?.self)?.miss;
  if (discord && miss !== 'token' && miss !== 'unreachable') return check(discord);
  return [about(title).unknown(words.needs(words.titles.token))];
}

/** Whether Discord accepts the token. */
export async function checkToken({ discord, words, consoleOnly }: Subject): Promise<Finding[]> {
  const report = about(words.titles.token);
  if (consoleOnly) return [report.note(words.consoleOnly)];
  const self = await discord?.self;
  if (!self) return [report.unknown(words.needs(words.titles.settings))];
  if (self.miss === 'token') return [report.fail(words.badToken)];
  return [self.miss ? missed(words, words.titles.token, self) : report.ok(words.botIs(self.value.username))];
}

/** Whether the Message Content intent is on. */
export function checkMessageContent(subject: Subject): Promise<Finding[]> {
  const { words } = subject;
  const title = 'Message Content';
  return withDiscord(subject, title, async (discord) => {
    const application = await discord.application();
    if (application.miss) return [missed(words, title, application)];
    const { readsMessages } = application.value;
    if (readsMessages === undefined) return [about(title).unknown(words.untold('flags'))];
    return [readsMessages ? about(title).ok(words.contentOn) : about(title).fail(words.contentOff)];
  });
}

/** Whether the bot has each permission that it needs, in the main channel and in each Brain's own. */
export async function checkChannels(subject: Subject): Promise<Finding[]> {
  const { words, channel: main, souls } = subject;
  const { titles } = words;
  const checks = [
    main
      ? checkChannel(subject, titles.channel, main)
      : [about(titles.channel).unknown(words.needs('DISCORD_CHANNEL_ID'))],
    ...(souls ?? []).flatMap(({ id, role, channel }) =>
      role === 'brain' && channel && channel !== main ? [checkChannel(subject, titles.channelOf(id), channel)] : [],
    ),
    souls ? [] : [about(titles.brainChannels).unknown(words.needs(titles.souls))],
  ];
  return (await Promise.all(checks.map((check) => Promise.resolve(check)))).flat();
}

function checkChannel(subject: Subject, title: string, id: string): Promise<Finding[]> {
  const { words } = subject;
  const report = about(title);
  return withDiscord(subject, title, async (discord) => {
    const [channel, self] = await Promise.all([discord.channel(id), discord.self]);
    if (channel.miss) return [missed(words, title, channel)];
    if (typeof channel.value === 'string') return [report.fail(words.channel[channel.value](id))];
    const name = `#${channel.value.name}`;
    const presence = self.miss ? self : await discord.presence(channel.value, self.value.id);
    if (presence.miss) return [report.ok(name), missed(words, words.titles.permissions(name), presence)];
    if (presence.value === 'absent') return [report.fail(words.channel.hidden(id))];
    const { lacks, timedOut } = presence.value;
    if (timedOut) return [report.fail(`${name}: ${words.timedOut}`)];
    if (lacks.length === 0) return [report.ok(`${name}: ${words.allPermissions}`)];
    // Without Embed Links, only the previews of links are lost.
    const say = lacks.every((permission) => permission === 'EmbedLinks') ? report.note : report.fail;
    return [say(`${name}: ${words.lacks(lacks.map((permission) => words.permission[permission]))}`)];
  });
}

/** Whether each owner is a person who can see the main channel, and the credential may serve them all. */
export async function checkOwners(subject: Subject): Promise<Finding[]> {
  const { words, owners, channel: main, env } = subject;
  const title = words.titles.owners;
  const report = about(title);
  if (!owners) return [report.unknown(words.needs('DISCORD_OWNER_IDS'))];
  const findings = await withDiscord(subject, title, async (discord) => {
    const channel = main ? (await discord.channel(main)).value : undefined;
    if (typeof channel !== 'object') return [report.unknown(words.needs(words.titles.channel))];
    return Promise.all(
      owners.map(async (id) => {
        const presence = await discord.presence(channel, id);
        if (presence.miss) return missed(words, `${title} (${id})`, presence);
        if (presence.value === 'absent') return report.fail(words.notMember(id));
        const { user, lacks } = presence.value;
        if (user?.bot) return report.fail(words.isBot(id));
        const who = `${user?.username ?? ''} (${id})`.trim();
        return lacks.includes('ViewChannel') ? report.fail(words.ownerShutOut(who)) : report.ok(who);
      }),
    );
  });
  return owners.length > 1 && onSubscription(env) ? [...findings, report.fail(words.sharedSubscription)] : findings;
}

/** Posts a card in the main channel, and waits for an owner's reaction. */
export function checkLive(subject: Subject, seconds: number, onPosted: () => void): Promise<Finding[]> {
  const { words, owners, channel } = subject;
  const title = words.titles.live;
  const report = about(title);
  return withDiscord(subject, title, async (discord) => {
    if (!owners || !channel) return [report.unknown(words.needs(words.titles.settings))];
    const answer = await discord.testCard({
      channel,
      owners,
      text: words.card,
      waitMs: seconds * 1000,
      onPosted,
      closing: (reaction) => (reaction ? words.cardAnswered(`<@${reaction.user}>`, reaction.emoji) : words.cardOver),
    });
    if (answer.miss === 'refused') return [report.fail(words.cardRefused(answer.reason))];
    if (answer.miss) return [missed(words, title, answer)];
    const reaction = answer.value;
    return [
      reaction ? report.ok(words.reacted(reaction.user, reaction.emoji)) : report.fail(words.noReaction(seconds)),
    ];
  });
}
