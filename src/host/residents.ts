import { MINUTE } from '../core/time.ts';
import type { Agents, Session } from './ports/agents.ts';
import type { Soul } from './ports/souls.ts';

/** The model's prompt cache lasts about as long, so a process that is idle for longer saves little. */
const IDLE_MS = 5 * MINUTE;
const MOST_IDLE = 4;

/** A conversation's CLI, and what its context has seen. */
export type Resident = { session: Session; identity: string; lastRun?: string; memory?: string };

export type Residents = ReturnType<typeof createResidents>;

/** Keeps each conversation's CLI running between turns, for as long as it is talking. */
export function createResidents(agents: Pick<Agents, 'open'>) {
  const idle = new Map<string, { resident: Resident; timer: NodeJS.Timeout }>();

  function remove(conversation: string): Resident | undefined {
    const entry = idle.get(conversation);
    clearTimeout(entry?.timer);
    idle.delete(conversation);
    return entry?.resident;
  }

  const dismiss = (conversation: string) => void remove(conversation)?.session.close();

  return {
    /** The conversation's resident, or a new one if there is none for this epoch, soul and system prompt. */
    take(conversation: string, epoch: number, soul: Soul, system: string): Resident {
      const identity = JSON.stringify([epoch, soul.backend, soul.model, soul.program, system]);
      const resident = remove(conversation);
      if (resident?.identity === identity && resident.session.alive()) return resident;
      void resident?.session.close();
      return { session: agents.open({ soul, system }), identity };
    },
    /** Hands a resident back after its turn. */
    rest(conversation: string, resident: Resident): void {
      if (!resident.session.alive()) return void resident.session.close();
      dismiss(conversation);
      idle.set(conversation, { resident, timer: setTimeout(dismiss, IDLE_MS, conversation).unref() });
      for (const oldest of idle.keys().take(Math.max(0, idle.size - MOST_IDLE))) dismiss(oldest);
    },
  };
}
