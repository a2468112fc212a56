import type { Request } from './http.ts';

/** A pattern for `METHOD /path`, such as `/^POST \/webhooks/`, or a test of the request. */
export type Match = RegExp | ((request: Request) => boolean);
export type Answer = { status: number; body?: unknown; headers?: Record<string, string> } | 'drop';
type Hook = (request: Request) => unknown;
type Rule = { when: 'before' | 'after'; match: Match; left: number; run: (request: Request) => Promise<Answer | void> };

const tooMany = (seconds: number): Answer => ({
  status: 429,
  headers: { 'retry-after': String(seconds), 'x-ratelimit-scope': 'user' },
  body: { message: 'You are being rate limited.', retry_after: seconds, global: false },
});

/** Faults to inject into requests. Each applies once unless given `times`, and returns a function that lifts it. */
export function createFaults() {
  const rules = new Set<Rule>();
  const add = (when: Rule['when'], match: Match, left: number, run: Rule['run']) => {
    const rule = { when, match, left, run };
    rules.add(rule);
    return () => void rules.delete(rule);
  };
  const hook =
    (when: Rule['when']) =>
    (match: Match, run: Hook, { times = 1 } = {}) =>
      add(when, match, times, async (request) => {
        await run(request);
      });

  const inject = {
    /** Answers with an error, having done nothing. */
    fail: (match: Match, { status = 500, code = 0, times = 1 } = {}) =>
      add('before', match, times, async () => ({ status, body: { code, message: 'Injected fault' } })),
    /** Answers 429. */
    rateLimit: (match: Match, { seconds = 0.1, times = 1 } = {}) =>
      add('before', match, times, async () => tooMany(seconds)),
    /** Lets `count` requests through in each window of `seconds`, and answers 429 to the rest. */
    throttle(match: Match, { count, seconds }: { count: number; seconds: number }) {
      let [resetAt, used] = [0, 0];
      return add('before', match, Infinity, async () => {
        if (Date.now() >= resetAt) [resetAt, used] = [Date.now() + seconds * 1000, 0];
        return ++used > count ? tooMany((resetAt - Date.now()) / 1000) : undefined;
      });
    },
    /** Carries the request out, then cuts the connection, or answers `status`. */
    loseResponse: (match: Match, { status, times = 1 }: { status?: number; times?: number } = {}) =>
      add('after', match, times, async () => (status ? { status } : 'drop')),
    /** Runs, and waits for, a hook before the request is carried out. */
    before: hook('before'),
    /** Runs, and waits for, a hook between carrying the request out and answering it. */
    after: hook('after'),
    clear: () => rules.clear(),
  };

  async function apply(when: Rule['when'], request: Request): Promise<Answer | undefined> {
    for (const rule of rules) {
      if (rule.when !== when) continue;
      if (!(rule.match instanceof RegExp ? rule.match.test(request.line) : rule.match(request))) continue;
      if (--rule.left <= 0) rules.delete(rule);
      const answer = await rule.run(request);
      if (answer) return answer;
    }
    return undefined;
  }
  return { inject, apply };
}
