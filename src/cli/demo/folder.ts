import { mkdir, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { type Config, loadConfig } from '../../config.ts';
import { packageRoot } from '../../config/package-root.ts';
import { driverOf } from './design-app.ts';
import type { Translate } from './script.ts';

/** All that the demo takes from the shell, so no token, key or setting of a real Banto reaches it. */
const TAKEN = /^(HOME|XDG_RUNTIME_DIR|BANTO_LANG|LANG|LC_ALL|LC_MESSAGES|TZ)$/;

/** Writes files, by their paths from `root`. */
export async function writeAll(root: string, files: Record<string, string>): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), text);
  }
}

/** Makes a Banto folder of an empty one, but for its souls, and gives its settings. */
export async function furnish(folder: string, env: NodeJS.ProcessEnv, appPort: number): Promise<Config> {
  const resources = { 'design-app': { exclusive: true, mentions: ['DesignApp'], ports: [appPort] } };
  await writeAll(folder, { 'banto.yaml': stringify({ resources }), 'workspace/scripts/draw.mjs': driverOf(appPort) });
  return loadConfig(folder, {
    ...Object.fromEntries(Object.entries(env).filter(([key]) => TAKEN.test(key))),
    PATH: [env.PATH ?? [], dirname(process.execPath)].flat().join(delimiter),
    BANTO_PORT: '0',
    BANTO_LOG_LEVEL: 'error',
  });
}

/** The souls of the scripted agents, by path. */
export function soulFiles(t: Translate): Record<string, string> {
  const avatars = join(packageRoot, 'souls/avatars');
  const cast = [
    ['brain', 'brain', 'Brain', t('You run a tea shop for its owner.', 'あなたは茶舗の番頭です。')],
    ['sales', 'brain', t('Sales', '営業'), t('You look after the customers.', 'あなたは営業の担当です。')],
    ['studio', 'brain', t('Studio', '制作'), t('You look after print work.', 'あなたは制作の担当です。')],
    ['overseer', 'overseer', t('Overseer', '統括'), t('You watch the Brains.', 'あなたは Brain を見守ります。')],
    ['worker', 'worker', t('Worker', '作業係'), t('You do one task.', 'あなたは一つの仕事をします。')],
  ];
  return Object.fromEntries(
    cast.map(([id, role, name, text]) => {
      const head = {
        name: t(`${name} (scripted)`, `${name}（台本）`),
        role,
        avatar: join(avatars, `${role}.png`),
        backend: 'command',
        command: ['sh'],
      };
      return [`souls/${id}.md`, `---\n${stringify(head)}---\n${text}\n`];
    }),
  );
}
