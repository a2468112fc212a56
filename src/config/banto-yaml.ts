import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Cron } from 'croner';
import { z } from 'zod';
import { SetupError } from '../core/setup-error.ts';
import { LABEL } from '../core/worker/worker.ts';
import { nearest } from './spelling.ts';
import { plain, readTextFile } from './text-file.ts';
import { flag, list, parseYaml, text, withoutEmpty } from './values.ts';

const MAPPING = 'must hold keys with values, each written as "key: value".';

/** A mapping with these keys and no others. */
export function section<Shape extends z.ZodRawShape>(shape: Shape) {
  const unknown = (key: string) => {
    const meant = nearest(key, Object.keys(shape), Math.ceil(key.length / 2) + 1);
    return `has no key "${key}". ${meant ? `Did you mean "${meant}"?` : `Its keys are ${Object.keys(shape).join(', ')}.`}`;
  };
  const error: z.core.$ZodErrorMap = (issue) =>
    issue.code === 'unrecognized_keys' ? issue.keys.map(unknown).join(' It also ') : MAPPING;
  return z.preprocess(withoutEmpty, z.strictObject(shape, { error })).prefault({});
}

const byName = <T>(item: z.ZodType<T>) => z.record(z.string(), item, MAPPING).default({});

const number = (fix: string, accepts: (value: number) => boolean) =>
  z.preprocess(
    (value) => (typeof value === 'string' && /^\s*\d+(\.\d+)?\s*$/.test(value) ? Number(value) : value),
    z.number(fix).refine(accepts, fix),
  );
const amount = number('must be a number above 0, such as 5 or 2.5.', (value) => value > 0);
const count = number('must be a whole number, 1 or more.', (value) => Number.isInteger(value) && value > 0);
const rate = number('must be dollars a million tokens, such as 1.25.', (value) => value >= 0);
const price = section({ input: rate, output: rate, cached_input: rate.optional() }).transform(
  ({ input, output, cached_input }) => ({ input, output, cachedInput: cached_input ?? input }),
);
/** A TCP port. */
export const port = number(
  'must be a port from 1 to 65535.',
  (value) => Number.isInteger(value) && value > 0 && value < 65536,
);

/** An argument of a command, though YAML may have taken it for a number or a flag. */
export const word = z.preprocess(
  (value) => (typeof value === 'object' ? value : String(value as string)),
  z.string('must be text.'),
);
const mcpServer = z
  .looseObject(
    {
      command: text.optional(),
      args: list(word).optional(),
      env: z.record(z.string(), word, MAPPING).optional(),
      url: text.optional(),
      headers: z.record(z.string(), word, MAPPING).optional(),
    },
    MAPPING,
  )
  .refine((server) => server.command ?? server.url, 'needs a "command" or a "url", as in .mcp.json.');

/** A list of paths or words. `a, b` without brackets is one item to YAML, and would then match neither. */
const texts = z
  .unknown()
  .refine(
    (value) => typeof value !== 'string' || !/[,、，]/.test(value),
    'holds a comma. Write several items as [a, b], or one that has a comma as ["a, b"].',
  )
  .pipe(list(text));

const resource = section({
  exclusive: flag.default(false),
  on: text
    .transform((label) => label.toLowerCase())
    .refine((label) => LABEL.test(label), 'must be the label of a worker, such as mac.')
    .optional(),
  mentions: texts.default([]),
  env: list(text).default([]),
  mcp: byName(mcpServer),
  sockets: texts.default([]),
  ports: list(port).default([]),
});

/** The IANA name of a time zone, or nothing when there is no such zone. */
export function zoneNamed(name: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

function recurs(pattern: string): boolean {
  try {
    const cron = new Cron(pattern);
    return cron.getPattern() !== undefined && cron.nextRun() !== null;
  } catch {
    return false;
  }
}

const SPAN = /^((?:[01]?\d|2[0-3]):[0-5]\d)\s*[-–~〜]\s*((?:[01]?\d|2[0-3]):[0-5]\d)$/;
const quietHours = text
  .transform((span) => {
    const [, from = '', to = ''] = SPAN.exec(span.normalize('NFKC').replace('24:00', '00:00')) ?? [];
    return { from: from.padStart(5, '0'), to: to.padStart(5, '0') };
  })
  .refine(({ from, to }) => from !== to, 'must be two different times, such as "23:00-07:00".');

/** What `banto.yaml` may hold, with its defaults. */
export const bantoYaml = section({
  shared: texts.default(['desktop']),
  resources: byName(resource),
  repos: byName(section({ check: text.optional() })),
  limits: section({
    jobs: count.default(4),
    depth: count.default(3),
    tree_jobs: count.default(20),
    relay_turns: count.default(12),
    job_minutes: amount.default(60),
    usd_per_job: amount.optional(),
    usd_per_day: amount.optional(),
    context_tokens: count.default(60_000),
  }),
  workers: section({
    silence_seconds: number('must be 3 seconds or more.', (value) => value >= 3).default(30),
  }),
  prices: byName(price),
  timezone: text.refine(zoneNamed, 'must name a time zone, such as Asia/Tokyo or Europe/London.').optional(),
  quiet_hours: quietHours.optional(),
  heartbeat: text.refine(recurs, 'must be a cron expression that comes round, such as "0 9 * * 1-5".').optional(),
  retention: section({ stage_days: amount.default(7), history_days: amount.default(30) }),
});

export type BantoYaml = z.infer<typeof bantoYaml>;

/** What `banto.yaml` holds, unchecked. */
export function readBantoYaml(folder: string): unknown {
  const saved = readTextFile(join(folder, 'banto.yaml'), 'banto.yaml');
  if (saved === undefined && existsSync(join(folder, 'banto.yml'))) {
    throw new SetupError('banto.yml: is not read. Rename it to banto.yaml.');
  }
  return parseYaml(plain(saved ?? ''), 'banto.yaml');
}
