import type { State } from '../core/state.ts';
import { row, type Row, whole } from './table.ts';
import type { View } from './view.ts';

/** The workers that are online, and how busy each is. Nothing on a single machine. */
export function workerRows({ settings, workers, jobs }: State, { words }: View): Row[] {
  if (workers.length === 0) return settings.remote ? [row(0, words.workers.none)] : [];
  return workers.map(({ id, label, name, slots, sandboxed }) => {
    const running = [...jobs.values()].filter(({ run }) => run?.taker?.worker === id).length;
    const load = whole(words.workers.load(running, slots));
    return row(0, whole(`${label}:`), whole(name), load, sandboxed ? '' : words.workers.noSandbox);
  });
}
