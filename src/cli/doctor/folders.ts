import { access, constants, opendir, readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { absolute } from '../../config/folders.ts';
import { about, type Finding } from './finding.ts';
import type { Subject } from './subject.ts';

/** A path, and the code of the error that keeps Banto from using it. */
type Obstacle = [path: string, code: string];

/** Whether each folder can be read and written, or made, and so can what Banto keeps there. None is made here. */
export async function checkFolders({ words, folder, home, env, config, runnable }: Subject): Promise<Finding[]> {
  const report = about(words.titles.folders);
  const workspace = config?.workspace ?? absolute(env.BANTO_WORKSPACE ?? 'workspace', folder, home);
  const [store, memory] = [join(folder, '.banto'), join(folder, 'memory')];
  const found = await Promise.all([
    ...[join(folder, 'souls'), workspace, ...(config?.shared.real ?? [])].map((place) => obstacles(place)),
    // One run under sudo is enough to leave files of root's in a folder that is itself open.
    obstacles(store, (name) => name.startsWith('journal.sqlite')),
    obstacles(memory).then((blocked) =>
      blocked.length > 0 ? blocked : all(runnable.map(({ id }) => obstacles(join(memory, id), isMemory))),
    ),
  ]);
  const findings = [...new Map(found.flat())].map(([path, code]) =>
    report.fail(code === 'ENOTDIR' ? words.notFolder(path) : words.closed(path, code)),
  );
  if (findings.length === 0) findings.push(report.ok(words.foldersOpen(workspace)));
  return config ? findings : [...findings, about(words.titles.shared).unknown(words.needs(words.titles.settings))];
}

/** Whether a file has the name of one that an agent is handed from its memory folder. */
export const isMemory = (name: string): boolean => name === 'MEMORY.md' || name === 'TASKS.md';

const all = async (searches: Promise<Obstacle[]>[]) => (await Promise.all(searches)).flat();

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? String(error);

/** What keeps Banto from using a folder, or the files in it that `isUsed` picks. */
async function obstacles(path: string, isUsed?: (name: string) => boolean): Promise<Obstacle[]> {
  try {
    await (await opendir(path)).close();
    await access(path, constants.W_OK | constants.X_OK);
    const used = isUsed ? (await readdir(path)).filter(isUsed) : [];
    return await all(used.map((name) => fileObstacles(join(path, name))));
  } catch (error) {
    // Only ENOENT shows that a folder is absent. It will be made, if the one above allows that.
    return codeOf(error) === 'ENOENT' ? obstacles(dirname(path)) : [[path, codeOf(error)]];
  }
}

const fileObstacles = (file: string): Promise<Obstacle[]> =>
  access(file, constants.R_OK | constants.W_OK).then(
    () => [],
    (error: unknown) => (codeOf(error) === 'ENOENT' ? [] : [[file, codeOf(error)]]),
  );
