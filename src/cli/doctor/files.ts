import { access, constants, opendir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { absolute } from '../../config/folders.ts';
import { about, type Finding } from './finding.ts';
import type { Subject } from './subject.ts';

/** Whether `.env` and `banto.yaml` load, and `.env` is private. */
export async function checkSettings({ words, folder, settingFaults }: Subject): Promise<Finding[]> {
  const settings = about(words.titles.settings);
  const mode = (await stat(join(folder, '.env')).catch(() => undefined))?.mode ?? 0;
  return [
    settingFaults.length > 0 ? settings.fail(settingFaults.join('\n')) : settings.ok(words.settingsLoad),
    ...(mode & 0o077 ? [settings.note(words.envOpen)] : []),
  ];
}

/** Whether the souls load. */
export async function checkSouls({ words, souls, soulFaults, hasSouls }: Subject): Promise<Finding[]> {
  const report = about(words.titles.souls);
  if (!souls) return [report.fail(soulFaults.join('\n'))];
  return [report.ok(hasSouls ? souls.map(({ id, role }) => `${id} (${role})`).join(', ') : words.packagedSouls)];
}

/** Whether each folder can be read and written, or made. None is made here. */
export async function checkFolders({ words, folder, home, env, config }: Subject): Promise<Finding[]> {
  const report = about(words.titles.folders);
  const workspace = config?.workspace ?? absolute(env.BANTO_WORKSPACE ?? 'workspace', folder, home);
  const own = ['.banto', 'memory', 'souls'].map((name) => join(folder, name));
  const places = [...own, workspace, ...(config?.shared.real ?? [])];
  const faults = new Map((await Promise.all(places.map(obstacle))).flat());
  const findings = [...faults].map(([path, code]) =>
    report.fail(code === 'ENOTDIR' ? words.notFolder(path) : words.closedFolder(path, code)),
  );
  if (faults.size === 0) findings.push(report.ok(words.foldersOpen(workspace)));
  return config ? findings : [...findings, about(words.titles.shared).unknown(words.needs(words.titles.settings))];
}

/** The path and the error code that keep Banto from using a folder, if any do. */
async function obstacle(path: string): Promise<[string, string][]> {
  try {
    await (await opendir(path)).close();
    await access(path, constants.W_OK | constants.X_OK);
    return [];
  } catch (error) {
    const { code = String(error) } = error as NodeJS.ErrnoException;
    // Only ENOENT shows that a folder is absent. It will be made, if the one above allows that.
    return code === 'ENOENT' ? obstacle(dirname(path)) : [[path, code]];
  }
}
