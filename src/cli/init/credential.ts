import type { Env } from '../../config/env.ts';
import { onSubscription } from '../invocation.ts';
import { Mistake, type Talk, untilRight } from './talk.ts';

const KEY = 'AGENT_ANTHROPIC_API_KEY';
const PLAN = 'AGENT_CLAUDE_CODE_OAUTH_TOKEN';
const CREDENTIALS = [KEY, PLAN, 'AGENT_ANTHROPIC_AUTH_TOKEN', 'AGENT_OPENAI_API_KEY', 'AGENT_CODEX_API_KEY'];

/** The model credentials to save. They come from flags, `AGENT_` variables or typing, never from a stored login. */
export function findCredential(talk: Talk, flags: { key?: string; plan?: string }, env: Env, owners: number) {
  const { words } = talk;
  const present = Object.fromEntries(Object.entries(env).filter(([name]) => CREDENTIALS.includes(name)));
  const flagged = { ...(flags.key && { [KEY]: flags.key.trim() }), ...(flags.plan && { [PLAN]: flags.plan.trim() }) };

  return untilRight(talk, async (first): Promise<Env> => {
    const given = first && Object.keys(flagged).length > 0 ? flagged : await askFor(talk, present, owners);
    const all: Env = { ...present, ...given };
    if (Object.values(given).some((value) => !/^[!-~]+$/.test(value))) throw new Mistake(words.garbled);
    if (given[KEY]?.startsWith('sk-ant-oat') || given[PLAN]?.startsWith('sk-ant-api')) throw new Mistake(words.swapped);
    if (owners > 1 && onSubscription(all)) throw new Mistake(words.sharedPlan);
    if (given[PLAN] && !onSubscription(all)) talk.warn(words.keyWins);
    if (Object.keys(all).length === 0) talk.warn(words.noCredential);
    return all;
  });
}

async function askFor({ ask, words, say }: Talk, present: Env, owners: number): Promise<Env> {
  if (!ask) return {};
  const has = Object.keys(present).length > 0;
  const kinds = new Map([[KEY, words.apiKey]]);
  if (owners === 1) kinds.set(PLAN, words.subscription);
  else say(words.sharedPlan);
  kinds.set('neither', has ? words.keepCredential : words.later);
  const kind = await ask.choose(words.askCredential, kinds, has ? 'neither' : KEY);
  return kind === 'neither' ? {} : { [kind]: await ask.secret(kind === KEY ? words.askKey : words.askPlan) };
}
