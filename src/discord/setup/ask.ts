import { setTimeout as sleep } from 'node:timers/promises';
import type { RouteLike } from 'discord.js';
import type { z } from 'zod';
import { silent } from '../../host/ports/log.ts';
import { type Call, createApi } from '../api.ts';
import { describe, isRefusal } from '../errors.ts';

const PATIENCE_MS = 15_000;

/**
 * Why Discord gave no value. `token` and `refused` are its own word on the matter. With `unsupported` (no such
 * endpoint, or an answer of another shape) and `unreachable`, nothing has been learnt.
 */
export type Miss = { miss: 'token' | 'refused' | 'unsupported' | 'unreachable'; reason: string; code?: number };

export type Answer<T> = { value: T; miss?: undefined } | (Miss & { value?: undefined });

export type Ask = ReturnType<typeof asking>;

/** Makes requests for set-up, which has a person waiting: each gives up soon, and none rejects. */
export function asking({ token, apiUrl }: { token: string; apiUrl?: string }) {
  const api = createApi({ token, apiUrl, log: silent, signal: new AbortController().signal, onUnauthorized() {} });

  return async <T>(
    shape: z.ZodType<T>,
    route: RouteLike,
    { method = 'GET', ...call }: Call & { method?: Parameters<typeof api.call>[0] } = {},
  ): Promise<Answer<T>> => {
    const late = sleep(PATIENCE_MS, undefined, { ref: false }).then(() => {
      throw new Error(`no answer in ${PATIENCE_MS / 1000} s`);
    });
    try {
      const read = shape.safeParse(await Promise.race([api.call(method, route, { tries: 2, ...call }), late]));
      return read.success ? { value: read.data } : { miss: 'unsupported', reason: `${route}: unexpected answer` };
    } catch (error) {
      return missOf(error, route);
    }
  };
}

function missOf(error: unknown, route: string): Miss {
  if (!isRefusal(error)) return { miss: 'unreachable', reason: String(describe(error).reason) };
  if (error.status === 401) return { miss: 'token', reason: 'HTTP 401' };
  const code = Number(error.code);
  return code > 0
    ? { miss: 'refused', code, reason: `${error.message} (${code})` }
    : { miss: 'unsupported', reason: `${route}: HTTP ${error.status}` };
}
