import { ALL_CREDENTIALS, API_KEY, onSubscription, SUBSCRIPTION } from '../../config/credentials.ts';
import type { Env } from '../../config/env.ts';
import { Mistake, type Talk, untilRight } from './talk.ts';

/** The model credentials to save. They come from flags, `AGENT_` variables or typing, never from a stored login. */
export function findCredential(talk: Talk, flags: { key?: string; subscription?: string }, env: Env, owners: number) {
  const { words } = talk;
  const present = Object.fromEntries(Object.entries(env).filter(([name]) => ALL_CREDENTIALS.includes(name)));
  const flagged = {
    ...(flags.key && { [API_KEY]: flags.key.trim() }),
    ...(flags.subscription && { [SUBSCRIPTION]: flags.subscription.trim() }),
  };

  return untilRight(talk, async (first): Promise<Env> => {
    const given = first && Object.keys(flagged).length > 0 ? flagged : await askFor(talk, present, owners);
    const all: Env = { ...present, ...given };
    if (Object.values(given).some((value) => !/^[!-~]+$/.test(value))) throw new Mistake(words.garbled);
    if (given[API_KEY]?.startsWith('sk-ant-oat') || given[SUBSCRIPTION]?.startsWith('sk-ant-api'))
      throw new Mistake(words.swapped);
    if (owners > 1 && onSubscription(all)) throw new Mistake(words.sharedSubscription);
    if (given[SUBSCRIPTION] && !onSubscription(all)) talk.warn(words.keyWins);
    if (Object.keys(all).length === 0) talk.warn(words.noCredential);
    return all;
  });
}

async function askFor({ ask, words, say }: Talk, present: Env, owners: number): Promise<Env> {
  if (!ask) return {};
  const has = Object.keys(present).length > 0;
  const kinds = new Map([[API_KEY, words.apiKey]]);
  if (owners === 1) kinds.set(SUBSCRIPTION, words.subscription);
  else say(words.sharedSubscription);
  kinds.set('neither', has ? words.keepCredential : words.later);
  const kind = await ask.choose(words.askCredential, kinds, has ? 'neither' : API_KEY);
  return kind === 'neither'
    ? {}
    : { [kind]: await ask.secret(kind === API_KEY ? words.askKey : words.askSubscription) };
}
