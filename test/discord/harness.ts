import { expect, onTestFinished } from 'vitest';
import { connectDiscord, type DiscordOptions } from '../../src/discord/connect.ts';
import type { Delivery, Incoming, CommandUse, Listener, Outbound } from '../../src/host/ports/surface.ts';
import { startDiscord } from '../support/discord/index.ts';

export const brain = { id: 'brain', name: 'Brain' };

const description = { en: 'Stop a job', ja: 'ジョブを止めます' };

/** A listener whose journal is a few collections, which outlast a restart. */
function memoryListener(channels: string[]) {
  const journal = {
    channels,
    known: new Set<string>(),
    bookmarks: new Map<string, string>(),
    cards: [] as string[],
    messages: [] as Incoming[],
    answers: [] as { ref: string; choice: string; user: string }[][],
    deleted: [] as string[],
    uses: [] as CommandUse[],
    links: [] as string[],
    /** Links, texts, answers and deletions as they came. */
    order: [] as string[],
  };
  const note = async <T>(list: T[], value: T, word: string) => {
    list.push(value);
    journal.order.push(word);
  };
  const listener: Listener = {
    message: (message) => note(journal.messages, message, message.text),
    answered: (ref, answers) =>
      note(
        journal.answers,
        answers.map((answer) => ({ ref, ...answer })),
        'answered',
      ),
    deleted: (ref) => note(journal.deleted, ref, 'deleted'),
    link: (state) => note(journal.links, state, state),
    bookmark: (name) => journal.bookmarks.get(name),
    setBookmark: async (name, value) => void journal.bookmarks.set(name, value),
    openCards: () => journal.cards,
    knows: (ref) => journal.known.has(ref),
    channels: () => journal.channels,
    commands: [{ name: 'stop', description, options: [{ name: 'job', description, required: false, suggests: true }] }],
    async command(use) {
      journal.uses.push(use);
      return { text: 'Stopped.', files: [] };
    },
    suggest: (_command, _option, typed) => ['alpha', 'beta'].filter((id) => id.startsWith(typed)),
    refusal: 'Owners only.',
  };
  return { journal, listener };
}

/** A loopback Discord and a journal, to which surfaces can be connected. The test fails on any invalid request. */
export async function setUp(settings?: Parameters<typeof startDiscord>[0]) {
  const discord = await startDiscord(settings);
  const { ids } = discord;
  const { journal, listener } = memoryListener([ids.channel]);
  const logs: string[] = [];
  const fatal: string[] = [];
  const line = (fields: object, message: string) => void logs.push(`${message} ${JSON.stringify(fields)}`);
  const surfaces: { close(): Promise<void> }[] = [];
  let posts = 0;

  onTestFinished(async () => {
    for (const surface of surfaces) await surface.close();
    await discord.close();
    expect(discord.violations).toEqual([]);
    expect(logs.join('\n')).not.toMatch(/hook-token|interaction-token|bot-token/);
  });

  const live = () => expect.poll(() => journal.links.at(-1)).toBe('live');

  async function open(options: Partial<DiscordOptions> = {}) {
    const surface = connectDiscord({
      token: discord.token,
      channelId: ids.channel,
      owners: [ids.owner, ids.secondOwner],
      apiUrl: discord.url,
      listener,
      log: { debug: line, info: line, warn: line, error: line },
      onFatal: (error) => fatal.push(error.message),
      ...options,
    });
    surfaces.push(surface);
    /** Delivers without telling the journal, as when the process dies first. */
    const send = (message: Partial<Outbound>, delivery: Partial<Delivery> = {}) =>
      surface
        .deliver({
          key: `post-${++posts}`,
          refs: [],
          priority: 1,
          ...delivery,
          message: { text: '', files: [], volume: 'normal', choices: [], ...message },
        })
        .then(({ refs }) => refs);
    const post: typeof send = async (message, delivery) => {
      const refs = await send(message, delivery);
      for (const ref of refs) journal.known.add(ref);
      return refs;
    };
    return { surface, send, post };
  }

  async function connect() {
    const opened = await open();
    await live();
    return opened;
  }

  const texts = () => journal.messages.map((message) => message.text);
  const contents = (channel?: string) => discord.posts(channel).map((message) => message.content);
  return { discord, ids, journal, listener, logs, fatal, live, open, connect, texts, contents };
}

/** `setUp`, with a surface that is live. */
export async function connected(settings?: Parameters<typeof startDiscord>[0]) {
  const world = await setUp(settings);
  return { ...world, ...(await world.connect()) };
}
