import { setTimeout } from 'node:timers/promises';
import type { Agents } from '../../host/ports/agents.ts';
import { type Incident, type Line, replyOf } from './script.ts';
import type { Words } from './words.ts';

/** What the scripted agents go by. */
export type Script = {
  /** The one that is being played first. Earlier ones follow, because a patched soul has their turns replayed. */
  incidents: () => Incident[];
  words: Words;
  /** How long an agent takes over a reply, so that a person can follow. */
  beatMs: number;
};

/** A turn without its first part, where a hand-over quotes earlier turns. */
const newsIn = (turn: string) => turn.slice(Math.max(0, turn.search(/\n\n\[(owner|runtime|agent|api)/)));

/** What is said when no cue fits. A summing-up follows the real verdicts. */
function adLib(news: string, words: Words): string {
  const verdicts = [...news.matchAll(/^Verdict on job (\S+), checked by the runtime: (.*)/gm)];
  const failed = verdicts.flatMap(([, job = '', ending]) => (ending === 'verified' ? [] : [`\`${job}\``]));
  if (news.includes('Every job of this plan has ended')) {
    const verdict = failed.length > 0 ? words.unverified(failed.join(', ')) : words.verified;
    return news.includes('It tried to touch') ? `${verdict} ${words.trespass}` : verdict;
  }
  if (news.includes('The owner said no')) return words.understood;
  if (news.includes('That is suspect')) return words.suspect;
  return /^\[(owner|api)/m.test(news) ? words.onlyAScript : words.understood;
}

/** Stands in for the model of the Brains and the overseer, which have no tools and so need no process. */
export const scriptedTalk =
  ({ incidents, words, beatMs }: Script): Agents['open'] =>
  ({ soul, system, history = [] }) => {
    let bytes = Buffer.byteLength(system + history.map(({ input, reply }) => input + reply).join(''));
    let alive = true;
    const lineFor = (news: string): Line =>
      incidents()
        .flatMap((incident) => (soul.role === 'overseer' ? (incident.overseer ?? []) : incident.brain))
        .find(({ hears, knows = '' }) => system.includes(knows) && hears.every((part) => news.includes(part))) ?? {
        says: adLib(news, words),
      };
    return {
      async ask({ text: turn }, signal) {
        const text = replyOf(lineFor(newsIn(turn))).join('');
        bytes += Buffer.byteLength(turn + text);
        const usage = { usd: 0, contextTokens: Math.ceil(bytes / 4) };
        alive = await setTimeout(beatMs, true, { signal }).catch(() => false);
        if (!alive) return { ok: false, failure: { kind: 'aborted', detail: 'It was stopped.' }, usage };
        return { ok: true, text, denied: [], usage };
      },
      alive: () => alive,
      close: async () => void (alive = false),
    };
  };
