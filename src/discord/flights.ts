import type { Listener, Outbound } from '../host/ports/surface.ts';
import type { Api } from './api.ts';
import { Recent } from './recent.ts';

/** How long the journal may take to record a delivery that has resolved. */
const LANDING_MS = 10_000;

/** A delivery that the journal does not have yet. */
export type Flight = {
  /** The messages that it is known to have made. */
  refs: string[];
  /** The files that those messages carry. */
  attached: Outbound['files'];
  /** Whether it may have made one whose id has not come back. */
  sending: boolean;
  startsThread: boolean;
  /** Whether there was a gap in the gateway's events, in which an answer to it could have been missed. */
  unwatched: boolean;
};

export type Flights = ReturnType<typeof createFlights>;

/** Covers the time in which a message is in Discord, where people can answer it, but not yet in the journal. */
export function createFlights(api: Api, listener: Listener) {
  const flights = new Set<Flight>();
  const fates = new Recent<'sent' | 'removed'>();

  return {
    begin(flight: Flight): void {
      flights.add(flight);
    },
    land(flight: Flight): void {
      flight.sending = false;
      setTimeout(() => flights.delete(flight), flight.refs.length > 0 ? LANDING_MS : 0).unref();
    },
    noteGap(): void {
      for (const flight of flights) flight.unwatched = true;
    },
    claim(flight: Flight, ref: string): void {
      flight.refs.push(ref);
      fates.set(ref, 'sent');
    },
    /** Whether a message already belongs to some post. */
    claimed: (ref: string) => fates.has(ref) || listener.knows(ref),
    /** Notes that Banto itself deletes a message, so that the echo is not taken for a person's doing. */
    removing: (ref: string) => void fates.set(ref, 'removed'),
    removed: (ref: string) => fates.get(ref) === 'removed',

    /** Waits until the journal knows a message, or no delivery now in flight can turn out to be its source. */
    async settled(ref: string, { asThread = false, limitMs = Infinity } = {}): Promise<boolean> {
      if (listener.knows(ref)) return true;
      const suspects = [...flights].filter((flight) => flight.startsThread || !asThread);
      const open = (flight: Flight) => flights.has(flight) && (flight.sending || flight.refs.includes(ref));
      const deadline = Date.now() + limitMs;
      for (let ms = 1; !listener.knows(ref); ms = Math.min(ms * 2, 100)) {
        if (!suspects.some(open) || Date.now() > deadline) return false;
        await api.pause(ms);
      }
      return true;
    },
  };
}
