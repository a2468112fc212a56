import { fill, h, part } from './dom.ts';
import { ask } from './server.ts';
import { readSlash, usageOf } from './slash.ts';
import { store } from './store.ts';

/** `line` is the whole draft once it is chosen. */
type Offer = { line: string; label: string; hint: string };

const [text, list] = [part<'textarea'>('text'), part('completions')];

let offers: Offer[] = [];
let active = -1;

async function offersFor(line: string): Promise<Offer[]> {
  const commands = store.board?.commands ?? [];
  if (/^\/[a-z-]*$/.test(line)) {
    return commands
      .filter(({ name }) => `/${name}`.startsWith(line))
      .map((command) => ({ line: `/${command.name} `, label: usageOf(command), hint: command.description }));
  }
  const { command, options = {} } = readSlash(line, commands) ?? {};
  const last = /\S*$/.exec(line)?.[0] ?? '';
  const option = command?.options.find(({ name }) =>
    last ? last.startsWith(`${name}:`) || options[name] === last : !(name in options),
  );
  if (!command || !option?.suggests) return [];
  const query = new URLSearchParams({ command: command.name, option: option.name, typed: options[option.name] ?? '' });
  const start = line.slice(0, line.length - last.length);
  const values = (await ask<string[]>(`suggest?${query}`)) ?? [];
  return values.map((value) => ({ line: `${start}${option.name}:${value} `, label: value, hint: option.description }));
}

function show(shown: Offer[], chosen = -1): void {
  [offers, active] = [shown, chosen];
  const option = (offer: Offer, place: number) =>
    h(
      'li',
      { id: `offer-${place}`, role: 'option', 'aria-selected': String(place === active), onclick: () => accept(offer) },
      h('b', {}, offer.label),
      h('span', {}, offer.hint),
    );
  fill(list, offers.map(option));
  list.hidden = offers.length === 0;
  text.setAttribute('aria-activedescendant', offers[active] ? `offer-${active}` : '');
  list.children[active]?.scrollIntoView({ block: 'nearest' });
}

function accept({ line }: Offer): void {
  text.value = line;
  show([]);
  void complete();
}

/** Offers what the draft could become. */
export async function complete(): Promise<void> {
  const line = text.value;
  const found = await offersFor(line);
  // Enter finishes a command's name, and never picks a value that the owner did not choose.
  const isPartName = !/\s/.test(line) && !found.some((offer) => offer.line === `${line} `);
  if (text.value === line) show(found, isPartName ? 0 : -1);
}

/** Gives a key to the list of offers. False when it has no use for it. */
export function steer({ key, shiftKey }: KeyboardEvent): boolean {
  const chosen = offers[key === 'Tab' ? Math.max(0, active) : active];
  if (offers.length === 0 || shiftKey) return false;
  if (key === 'ArrowDown') show(offers, (active + 1) % offers.length);
  else if (key === 'ArrowUp') show(offers, (active < 1 ? offers.length : active) - 1);
  else if (key === 'Escape') show([]);
  else if (chosen && (key === 'Tab' || key === 'Enter')) accept(chosen);
  else return false;
  return true;
}

// A click on an offer must leave the focus in the draft, which closes the list when it goes.
list.addEventListener('mousedown', (event) => event.preventDefault());
text.addEventListener('blur', () => show([]));
