import type { Outcome } from '../core/model/outcome.ts';
import type { Run } from '../host/ports/agents.ts';
import type { Dialogue } from './backends/backend.ts';
import { ABORTED, failureOf, unstarted } from './failure.ts';
import { openSite, type Machine } from './site.ts';

const CARRY_ON = 'Your last run was interrupted. Check what is already done, and carry on with the task.';

/** Runs a job's CLI in its sandbox. `onStarted` gets the dialogue as soon as it can be added to. Never rejects. */
export async function runJob(
  machine: Machine,
  run: Run,
  signal: AbortSignal,
  onStarted: (dialogue: Dialogue) => void,
): Promise<Outcome> {
  if (signal.aborted) return unstarted(ABORTED);
  if (run.budgetUsd !== undefined && run.budgetUsd <= 0) {
    return unstarted({ kind: 'budget', detail: 'Nothing is left of its budget.' });
  }
  const undo: (() => unknown)[] = [];
  try {
    const backend = machine.backendOf(run.soul);
    const site = await openSite(machine, run);
    undo.push(() => site.close());
    let stop = () => site.halt();
    const abort = () => void stop();
    signal.addEventListener('abort', abort);
    undo.push(() => signal.removeEventListener('abort', abort));
    signal.throwIfAborted();

    const { dialogue, resumed } = await backend.work(run, site);
    stop = () => dialogue.end();
    undo.push(stop);
    signal.throwIfAborted();
    const text = resumed ? run.continuation || CARRY_ON : [run.briefing, run.continuation].filter(Boolean).join('\n\n');
    const outcome = dialogue.ask({ text });
    onStarted(dialogue);
    return await outcome;
  } catch (error) {
    return unstarted(signal.aborted ? ABORTED : failureOf(error));
  } finally {
    for (const step of undo.toReversed()) await step();
  }
}
