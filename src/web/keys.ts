import { randomBytes } from 'node:crypto';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** `token` is the API's. `key` is in the console's link, and stands for the owner. */
export type Keys = { token: string; key: string; generated: boolean };

/** What scripts need. It has no `url` once Banto has stopped, so that the token is not sent to the port's next user. */
type ApiFile = { url?: string; token?: string; generated?: boolean };

const fresh = () => randomBytes(24).toString('hex');

const read = (file: string) => readFile(file, 'utf8').catch(() => '');

async function writePrivate(file: string, text: string): Promise<void> {
  await writeFile(`${file}.new`, `${text}\n`, { mode: 0o600 });
  await rename(`${file}.new`, file);
}

/** The file that `banto send` reads; empty when it is missing or damaged. */
export async function readApiFile(store: string): Promise<ApiFile> {
  try {
    return { ...(JSON.parse(await read(join(store, 'api.json'))) as ApiFile) };
  } catch {
    return {};
  }
}

export const writeApiFile = (store: string, { token, generated }: Keys, url?: string): Promise<void> =>
  writePrivate(join(store, 'api.json'), JSON.stringify({ url, token, generated }));

/** The secrets of the last run, or new ones. They are in two files, so that reading the token does not reveal the key. */
export async function openKeys(store: string, token?: string): Promise<Keys> {
  const file = join(store, 'console.key');
  const [api, kept] = await Promise.all([readApiFile(store), read(file)]);
  const key = kept.trim() || fresh();
  if (key !== kept.trim()) await writePrivate(file, key);
  return { key, token: token ?? ((api.generated && api.token) || fresh()), generated: token === undefined };
}
