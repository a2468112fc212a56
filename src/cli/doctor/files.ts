import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { about, type Finding } from './finding.ts';
import { isMemory } from './folders.ts';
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

/** Whether the souls load, and whether a soul or a memory lies where it won't do what was meant. */
export async function checkSouls({ words, folder, souls, soulFaults, hasSouls }: Subject): Promise<Finding[]> {
  const report = about(words.titles.souls);
  const listed = souls?.map(({ id, role }) => `${id} (${role})`).join(', ');
  const brains = souls?.filter(({ role }) => role === 'brain') ?? [];
  const brain = (brains.find(({ channel }) => !channel) ?? brains[0])?.id ?? 'brain';
  const strays = await Promise.all(
    ['.', 'souls', 'memory'].map(async (place) =>
      (await readdir(join(folder, place)).catch(() => [])).flatMap((name) => {
        if (isMemory(name)) return words.strayMemory(join(place, name), join('memory', brain, name));
        return name === 'SOUL.md' && place !== 'souls' ? words.straySoul(join(place, name)) : [];
      }),
    ),
  );
  const demoted = souls?.some(({ id, role }) => id === 'SOUL' && role === 'worker');
  return [
    listed ? report.ok(hasSouls ? listed : words.packagedSouls) : report.fail(soulFaults.join('\n')),
    ...[...strays.flat(), ...(demoted ? [words.soulIsWorker(brain)] : [])].map(report.note),
  ];
}
