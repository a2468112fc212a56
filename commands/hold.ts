import { say } from '../src/cards/compose.ts';
import { code } from '../src/cards/literal.ts';
import type { State } from '../src/core/state.ts';
import { define } from './parts/define.ts';
import { parseDuration } from './parts/duration.ts';
import { wrong } from './parts/options.ts';

const resources = ({ settings }: State) => settings.resources.map(({ name }) => name);

export const hold = define(
  'hold',
  {
    resource: { required: true, suggest: resources },
    duration: { required: true, suggest: () => ['15m', '30m', '1h', '2h', 'off'] },
  },
  async (context, view, { resource = '', duration = '' }) => {
    const { control } = view.words;
    const ms = parseDuration(duration);
    if (ms === undefined) return say(control.badDuration(code(duration)));

    const facts = await context.submit({ type: 'hold', resource, ms, ...context.whence });
    const shown = code(resource);
    const placed = facts
      .flatMap((fact) => (fact.type === 'hold.placed' && fact.hold.resource === resource ? [fact.hold] : []))
      .at(-1);
    if (placed?.until !== undefined) return say(control.holding(shown, view.time(placed.until)));
    if (placed) return say(control.holdInLine(shown, view.duration(ms)));
    if (facts.some((fact) => fact.type === 'hold.ended' && fact.resource === resource))
      return say(control.released(shown));
    const known = resources(context.state);
    if (known.includes(resource)) return say(control.notHeld(shown));
    return wrong(view, known.length > 0 ? control.noResource(shown) : control.noResources, known);
  },
);
