import { z } from 'zod';
import type { Outcome } from '../model/outcome.ts';
import { DAY } from '../time.ts';

/** A CLI notices its cap only after a call, so a run may pass it, though not by this much. */
const OVERRUN_USD = 100;
const UNCAPPED_USD = 1000;

/** A worker's account of how a run ended. Throws unless it is one that a run could have had. */
export function checkOutcome(claimed: unknown, budgetUsd: number | undefined, now: number): Outcome {
  const usage = z.object({
    usd: z
      .number()
      .min(0)
      .max((budgetUsd ?? UNCAPPED_USD) + OVERRUN_USD)
      .optional(),
    contextTokens: z.number().min(0).max(1e9),
  });
  const failure = z.object({
    kind: z.enum(['usage-limit', 'overloaded', 'credentials', 'context-too-long', 'budget', 'aborted', 'crashed']),
    detail: z.string().transform((detail) => detail.slice(0, 4000)),
    resetsAt: z
      .number()
      .transform((at) => Math.min(at, now + 8 * DAY))
      .optional(),
  });
  const denied = z.array(z.string().max(200)).max(200);
  const { data, error } = z
    .discriminatedUnion('ok', [
      z.object({ ok: z.literal(true), usage, text: z.string(), denied }),
      z.object({ ok: z.literal(false), usage, failure }),
    ])
    .safeParse(claimed);
  if (data) return data;
  throw new Error(`Its outcome is not one that a run can have (${error.issues[0]?.path.join('.')}).`);
}
