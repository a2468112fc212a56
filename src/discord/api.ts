import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { RateLimitError, REST, type InternalRequest, type RequestData, type RouteLike } from 'discord.js';
import type { Log } from '../host/ports/log.ts';
import { describe, isRefusal } from './errors.ts';

/** The priority of what nobody waits for: after every delivery's. */
export const COURTESY = 3;

/** When a rate limit lifts, each priority wakes this much later than the one before, which then has had its turn. */
const PRIORITY_STEP_MS = 100;

/** How much of the bot's 50 requests a second a courtesy leaves alone. */
const RESERVE = 15;

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export type Call = Pick<RequestData, 'body' | 'files' | 'auth'> & {
  query?: Record<string, string>;
  priority?: number;
  /** Give up after this many failures. Without it, only a refusal ends the trying. */
  tries?: number;
  onFailure?: () => void;
};

export type Api = ReturnType<typeof createApi>;

type Options = { token: string; apiUrl?: string; log: Log; signal: AbortSignal; onUnauthorized: () => void };

/** Discord's REST API, with retries and rate limits in our hands. Everything rejects once `signal` aborts. */
export function createApi({ token, apiUrl, log, signal, onUnauthorized }: Options) {
  const options = {
    ...(apiUrl && { api: apiUrl.replace(/\/+$/, '') }),
    // The library would repeat a webhook post that may have gone through, and serve a rate limit's queue in order.
    retries: 0,
    rejectOnRateLimit: () => true,
    timeout: 60_000,
  };
  const asBot = new REST(options).setToken(token);
  // Discord counts requests that carry no bot token apart from the bot's, so replies never wait behind those.
  const anonymous = new REST(options);
  // The library never removes its listener from a signal, so each request gets its own.
  const underWay = new Set<AbortController>();
  setMaxListeners(0, signal);
  signal.addEventListener('abort', () => underWay.forEach((request) => request.abort()));

  const pause = (ms: number) => sleep(ms, undefined, { signal });
  const backOff = (failures: number) => pause(Math.min(125 * 2 ** failures, 30_000) * (0.75 + Math.random() / 4));

  async function attempt(method: Method, fullRoute: RouteLike, { body, files, auth, query }: Call): Promise<unknown> {
    signal.throwIfAborted();
    const request = new AbortController();
    underWay.add(request);
    try {
      const data = { method, fullRoute, body, files, auth, query: new URLSearchParams(query), signal: request.signal };
      return await (auth === false ? anonymous : asBot).request(data as InternalRequest);
    } catch (error) {
      if (auth !== false && isRefusal(error) && error.status === 401) onUnauthorized();
      signal.throwIfAborted();
      throw error;
    } finally {
      underWay.delete(request);
    }
  }

  /** Waits out rate limits and repeats after failures, so a request that is not safe to repeat needs `tries: 1`. */
  async function call<Result = unknown>(method: Method, route: RouteLike, request: Call = {}): Promise<Result> {
    const { priority = 0, tries = Infinity, onFailure } = request;
    for (let failures = 0; ;) {
      try {
        return (await attempt(method, route, request)) as Result;
      } catch (error) {
        if (error instanceof RateLimitError && priority !== COURTESY) {
          await pause((error.retryAfter > 0 ? error.retryAfter : 1000) + priority * PRIORITY_STEP_MS);
          continue;
        }
        if (signal.aborted || isRefusal(error) || ++failures >= tries) throw error;
        if (error instanceof RateLimitError) {
          await pause(error.retryAfter + COURTESY * PRIORITY_STEP_MS);
          continue;
        }
        log.warn({ method, failures, ...describe(error) }, 'A request to Discord failed and will be tried again');
        onFailure?.();
        await backOff(failures);
      }
    }
  }

  /** Logs the failure of work that nothing depends on, and gives `undefined` for it. */
  async function bestEffort<Result>(what: string, work: Promise<Result>): Promise<Result | undefined> {
    try {
      return await work;
    } catch (error) {
      if (!signal.aborted) log.warn(describe(error), `Could not ${what}`);
      return undefined;
    }
  }

  const busy = () => asBot.globalRemaining < RESERVE && Date.now() < asBot.globalReset;
  return { rest: asBot, signal, call, bestEffort, pause, backOff, busy };
}
