import { join } from 'node:path';
import type { Fact } from '../core/apply.ts';
import { offerCommands } from './commands.ts';
import { createDesk } from './desk.ts';
import { perform } from './effects/perform.ts';
import type { Host, Ports } from './host.ts';
import type { Journal } from './journal.ts';
import { createListener } from './listener.ts';
import { createLoop } from './loop.ts';
import { noSurface } from './no-surface.ts';
import type { Command } from './ports/command.ts';
import type { Desk } from './ports/desk.ts';
import type { Listener, Surface } from './ports/surface.ts';
import { createRawStore } from './raw.ts';
import { keepRoll } from './remote/roll.ts';
import { createResidents } from './residents.ts';
import { keepPruning } from './retention.ts';
import { settingsOf } from './settings.ts';

type Options = {
  journal: Journal;
  commands: readonly Command[];
  /** Opens the remote surface, where there is one. */
  connect?: (listener: Listener) => Surface;
  onFatal: (error: Error) => void;
};

export type Runtime = {
  desk: Desk;
  /** The settings or the souls have changed. `waiting` names changes that need a restart. */
  reconfigure(waiting?: string[]): void;
  /** An edit to them was refused. */
  complain(detail: string): void;
  close(): Promise<void>;
};

/** Starts the loop on a replayed journal. Whatever was owed when the last process ended is owed still. */
export function startRuntime(ports: Ports, { journal, commands, connect = noSurface, onFatal }: Options): Runtime {
  const watchers = new Set<(facts: Fact[]) => void>();
  const onFacts = (facts: Fact[]) => watchers.forEach((watcher) => setImmediate(watcher, facts));
  const loop = createLoop({
    ...ports,
    journal,
    onFacts,
    onFatal,
    perform: (effect, signal) => perform(host, effect, signal),
  });
  const host: Host = {
    ...ports,
    state: () => journal.state,
    submit: (input, key) => loop.submit(input, key),
    raw: createRawStore(join(ports.config().store, 'raw')),
    residents: createResidents(ports.agents),
    get surface() {
      return surface;
    },
  };
  void loop.submit({ type: 'booted', settings: settingsOf(ports) });
  if (ports.workers) host.roll = keepRoll(host, ports.workers);
  const offered = offerCommands(host, commands);
  const surface = connect(createListener(host, offered));
  const stopPruning = keepPruning(host);

  return {
    desk: createDesk(host, offered, watchers),
    reconfigure: (waiting) => void loop.submit({ type: 'configured', settings: settingsOf(ports), waiting }),
    complain: (detail) => void loop.submit({ type: 'misconfigured', detail }),
    async close() {
      stopPruning();
      await loop.close();
      await Promise.all([ports.agents.close(), surface.close(), host.roll?.close()]);
      await journal.close();
    },
  };
}
