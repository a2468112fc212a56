import type { SetupError } from '../core/setup-error.ts';
import type { Log } from '../host/ports/log.ts';
import type { Listener } from '../host/ports/surface.ts';
import type { Api } from './api.ts';
import type { Flights } from './flights.ts';
import type { Places } from './places.ts';

/** What the parts of one connection share. */
export type Context = {
  api: Api;
  listener: Listener;
  log: Log;
  /** The id of the main channel. */
  main: string;
  owners: string[];
  places: Places;
  flights: Flights;
  /** Filled in while connecting, before any event or delivery is handled. */
  self: { user: string; application: string; guild: string };
  /** Stops everything, for a fault that only the owner can mend. */
  fail(error: SetupError): void;
};
