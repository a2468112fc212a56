import type { IncomingMessage } from 'node:http';
import { PassThrough } from 'node:stream';
import { z } from 'zod';
import type { Usage } from '../../../core/model/outcome.ts';
import type { Price } from '../../../host/ports/agents.ts';
import { FailureError, noCredential } from '../../failure.ts';
import { onLines, parseLine } from '../../process/output.ts';
import type { ApiRefusal } from '../../sandbox/gateway.ts';
import type { Site } from '../backend.ts';
import { readKey, readUrl } from '../setup.ts';

/** What to do about a missing or refused credential. */
export const CREDENTIALS_FIX = 'Set AGENT_OPENAI_API_KEY or AGENT_CODEX_API_KEY in .env, and restart Banto.';

/** Where the model is and its key, from the `AGENT_` variables. Throws a `SetupError` for a bad one. */
export const readApi = (env: Record<string, string>): { url: URL; key?: string } => ({
  url: readUrl(env, 'OPENAI_BASE_URL', 'https://api.openai.com/v1'),
  key: readKey(env, 'CODEX_API_KEY') ?? readKey(env, 'OPENAI_API_KEY'),
});

const count = z.number().nonnegative();
const lastEvent = z.object({
  type: z.literal(['response.completed', 'response.incomplete', 'response.failed']),
  response: z.object({
    usage: z
      .object({
        input_tokens: count,
        output_tokens: count,
        input_tokens_details: z.object({ cached_tokens: count }).catch({ cached_tokens: 0 }),
      })
      .optional()
      .catch(undefined),
  }),
});

/** The way from one CLI to its model, and the count of what went through. */
export type Meter = {
  url: string;
  standIn: string;
  /** Starts the count afresh, at this price. */
  reset(price: Price | undefined): void;
  usage(): Usage;
  spent(): boolean;
  refused(): ApiRefusal | undefined;
};

/** Serves the Responses API. Tokens are counted as they pass, so that a budget holds before the next call is made. */
export async function openMeter(site: Site, env: Record<string, string>, budgetUsd = Infinity): Promise<Meter> {
  const { url, key } = readApi(env);
  if (!key) {
    throw new FailureError(noCredential(CREDENTIALS_FIX));
  }
  let price: Price | undefined;
  let usd = 0;
  let contextTokens = 0;
  let uncounted = false;

  function watch(answer: IncomingMessage) {
    onLines(answer.pipe(new PassThrough()), (line) => {
      const event = line.includes('"response"') ? parseLine(lastEvent, line.slice('data:'.length)) : undefined;
      const tokens = event?.response.usage;
      uncounted ||= event?.type === 'response.completed' && !tokens;
      if (!tokens) return;
      contextTokens = tokens.input_tokens;
      if (!price) return;
      const cached = Math.min(tokens.input_tokens_details.cached_tokens, tokens.input_tokens);
      const input = (tokens.input_tokens - cached) * price.input + cached * price.cachedInput;
      usd += (input + tokens.output_tokens * price.output) / 1e6;
    });
  }

  const spent = () => usd >= budgetUsd;
  const gateway = await site.serveOnPort({
    url,
    paths: ['/responses'],
    key,
    proxyEnv: env,
    spent,
    watch,
  });
  return {
    url: gateway.url,
    standIn: gateway.standIn,
    reset(next) {
      price = next;
      usd = 0;
      uncounted = false;
    },
    usage: () => ({ contextTokens, ...(price && !uncounted && { usd }) }),
    spent,
    refused: () => gateway.refused(),
  };
}
