import { isAbsolute } from 'node:path';
import { spentText } from '../../cards/spending.ts';
import { usd, type View, viewOf } from '../../cards/view.ts';
import { today } from '../../core/model/budget.ts';
import { NOTHING_SPENT } from '../../core/model/facts.ts';
import type { State } from '../../core/state.ts';
import { DAY } from '../../core/time.ts';
import type { Desk } from '../../host/ports/desk.ts';
import type { Amount, Board } from '../wire.ts';
import { jobTrees } from './jobs.ts';

const DAYS = 14;
const DEAREST = 5;

export const discordLink = ({ settings, link }: State): Board['discord'] =>
  settings.mainChannel === undefined ? 'off' : link === 'closed' ? 'down' : link;

const dearest = (amounts: ReadonlyMap<string, number>): Amount[] =>
  [...amounts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, DEAREST)
    .map(([name, amount]) => ({ name, usd: amount, text: usd(amount) }));

function costOf(state: State, now: number, view: View): Board['cost'] {
  const day = today(state, now);
  const spent = state.spending.get(day) ?? NOTHING_SPENT;
  const { usdPerDay } = state.settings.limits;
  const cap = usdPerDay === undefined ? undefined : usdPerDay + spent.extra;
  const days = Array.from({ length: DAYS }, (_, place) => {
    const name = new Date(Date.parse(day) - (DAYS - 1 - place) * DAY).toISOString().slice(0, 10);
    const spending = state.spending.get(name) ?? NOTHING_SPENT;
    return { name, usd: spending.usd, text: spentText(spending, view) };
  });
  return {
    today: spentText(spent, view),
    ...(cap !== undefined && { cap: usd(cap), used: Math.min(1, spent.usd / cap) }),
    days,
    agents: dearest(spent.byAgent),
    jobs: dearest(spent.byJob),
  };
}

/** Everything in the console that is no post, as it now stands. */
export function boardOf(desk: Desk, notes: string[]): Board {
  const [state, now, lang] = [desk.state(), desk.now(), desk.lang()];
  const { agents, mainChannel } = state.settings;
  const view = viewOf(lang, state.settings);
  return {
    lang,
    discord: discordLink(state),
    notes,
    agents: agents.map(({ id, name, role, channel }) => ({
      id,
      name,
      role,
      avatar: isAbsolute(desk.avatar(id) ?? ''),
      room: channel === undefined || channel === mainChannel ? undefined : `channel:${channel}`,
    })),
    answering: [...state.conversations.values()].flatMap(({ agent, room, turn }) =>
      turn?.run ? [{ agent, room }] : [],
    ),
    jobs: jobTrees(state, now, view),
    cost: costOf(state, now, view),
    bands: [...state.bands].map(([agent, bands]) => ({ agent, bands })),
    commands: desk.commands.map(({ name, description, options }) => ({
      name,
      description: description[lang],
      options: options.map((option) => ({ ...option, description: option.description[lang] })),
    })),
  };
}
