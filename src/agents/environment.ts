import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';

const SECRET_NAME =
  /(?:KEY|TOKEN|SECRET|PASSWORD|PASSPHRASE|CREDENTIALS?)(?:_|$)|(?:^|_)(?:AUTH|PASS|PAT|HEADERS)(?:_|$)/i;
const URL_WITH_LOGIN = /^[a-z][a-z\d+.-]*:\/\/[^/@]+@/i;

/** The variables that a job may see. A secret reaches a job only as the `env` of a resource that it holds. */
export const withoutSecrets = (env: Record<string, string>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(env).filter(([name, value]) => !SECRET_NAME.test(name) && !URL_WITH_LOGIN.test(value)),
  );

/** Makes a temporary folder in a private home, and gives the variables that point at both. */
export async function moveInto(home: string): Promise<{ HOME: string; TMPDIR: string }> {
  const TMPDIR = join(home, 'tmp');
  await mkdir(TMPDIR, { recursive: true });
  return { HOME: home, TMPDIR };
}
