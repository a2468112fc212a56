import type { Env } from './env.ts';

/** Claude's API key, and the token of a subscription. */
export const API_KEY = 'AGENT_ANTHROPIC_API_KEY';
export const SUBSCRIPTION = 'AGENT_CLAUDE_CODE_OAUTH_TOKEN';

/** By backend: the variables of which its model needs one. The first two are the usual ones. */
const CREDENTIALS = {
  claude: [API_KEY, SUBSCRIPTION, 'AGENT_ANTHROPIC_AUTH_TOKEN'],
  codex: ['AGENT_OPENAI_API_KEY', 'AGENT_CODEX_API_KEY'],
};

/** The usual variables for a backend's credential, if agents are given none; otherwise nothing. */
export function lackingCredentials(backend: string, agentEnv: Env): string[] {
  const keys = CREDENTIALS[backend as keyof typeof CREDENTIALS] ?? [];
  return keys.some((key) => agentEnv[key.replace(/^AGENT_/, '')]) ? [] : keys.slice(0, 2);
}

export const ALL_CREDENTIALS = Object.values(CREDENTIALS).flat();

const hasOnlySubscription = (env: Env, among: string[]) =>
  among.every((key) => Boolean(env[key]) === (key === SUBSCRIPTION));

/** Whether Claude would run on one person's subscription, which may not serve anybody else. */
export const onSubscription = (env: Env): boolean => hasOnlySubscription(env, CREDENTIALS.claude);

/** Whether any model may be paid for by use. */
export const isBilled = (env: Env): boolean => !hasOnlySubscription(env, ALL_CREDENTIALS);
