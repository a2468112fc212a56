import { SetupError } from '../../../core/setup-error.ts';
import type { Upstream } from '../../sandbox/gateway.ts';
import { readKey, readUrl } from '../setup.ts';

/** What to do about a missing or refused credential. */
export const CREDENTIALS_FIX =
  'Set AGENT_ANTHROPIC_API_KEY in .env, or AGENT_CLAUDE_CODE_OAUTH_TOKEN to a token from `claude setup-token`, and restart Banto.';

const CREDENTIALS = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'];
const OTHER_PROVIDERS = ['CLAUDE_CODE_USE_BEDROCK', 'CLAUDE_CODE_USE_VERTEX', 'CLAUDE_CODE_USE_FOUNDRY'];

/** The names of the credentials that are set. A job's CLI gets a stand-in under each, and so acts as with the real ones. */
export const credentialsIn = (env: Record<string, string>): string[] => CREDENTIALS.filter((name) => env[name]);

/** Where the model is and how to sign in there, from the `AGENT_` variables. Throws a `SetupError` for a bad one. */
export function readUpstream(env: Record<string, string>): Upstream {
  const provider = OTHER_PROVIDERS.find((name) => /^(?:1|true|yes|on)$/i.test(env[name] ?? ''));
  if (provider) {
    throw new SetupError(
      `AGENT_${provider} is not supported: jobs reach the model only through Anthropic's Messages API. Remove it, and point AGENT_ANTHROPIC_BASE_URL at a gateway for that provider.`,
    );
  }
  const url = readUrl(env, 'ANTHROPIC_BASE_URL', 'https://api.anthropic.com');
  if (/[^\t\r\n -~]/.test(env.ANTHROPIC_CUSTOM_HEADERS ?? '')) {
    throw new SetupError('AGENT_ANTHROPIC_CUSTOM_HEADERS must be ASCII, with one `Name: value` on each line.');
  }
  return { url, paths: ['/v1/messages', '/v1/messages/count_tokens'], headers: headersFrom(env), proxyEnv: env };
}

// The CLI's own order of preference: a subscription token counts only when there is nothing else.
function headersFrom(env: Record<string, string>): Record<string, string> {
  const [key, token, subscription] = CREDENTIALS.map((name) => readKey(env, name));
  const bearer = token ?? (!key && subscription);
  const custom = [...(env.ANTHROPIC_CUSTOM_HEADERS ?? '').matchAll(/^\s*([\w-]+)\s*:(.*)$/gm)];
  return {
    ...(key && { 'x-api-key': key }),
    ...(bearer && { authorization: `Bearer ${bearer}` }),
    ...Object.fromEntries(custom.map(([, name = '', value = '']) => [name.toLowerCase(), value.trim()])),
  };
}
