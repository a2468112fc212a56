import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { look } from '../disk/regular.ts';
import { type Site, spell } from '../site.ts';

const TIMEOUT_MS = 10 * 60_000;
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.quotePath=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'commit.gpgSign=false',
  'submodule.recurse=false',
  'user.name=Banto',
  'user.email=banto@localhost',
].flatMap((setting) => ['-c', setting]);

/** What git printed. */
export type Output = { ok: boolean; out: string; err: string };

/** Git on one repository, without the user's or the system's settings, and without hooks. */
export type Git = {
  /** Gives what it printed, without the last line break, or rejects with what it complained of. */
  run(args: string[], input?: string): Promise<string>;
  /** For commands whose failure is an answer. */
  ask(args: string[], input?: string): Promise<Output>;
};

/** Git in the folder `cwd`. `where` names the git dir, so that git never goes looking for one. */
export function gitIn(site: Site, cwd: string, where: string[]): Git {
  const env = {
    PATH: site.searchPath,
    LC_ALL: 'C',
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_LITERAL_PATHSPECS: '1',
    GIT_NO_REPLACE_OBJECTS: '1',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
  };
  const ask: Git['ask'] = (args, input) =>
    new Promise((resolve, reject) => {
      const options = { cwd, env, timeout: TIMEOUT_MS, maxBuffer: 256 * 1024 ** 2 };
      const child = execFile('git', [...SETTINGS, ...where, ...args], options, (error, out, err) => {
        if (!error || typeof error.code === 'number') resolve({ ok: !error, out: out.replace(/\n$/, ''), err });
        else if (error.code === 'ENOENT') reject(new Error('git was not found. Install git 2.38 or later.'));
        else reject(new Error(`git ${args[0]} did not finish (${error.code ?? error.signal}).`));
      });
      // Git may end without reading; its exit code tells why.
      child.stdin?.on('error', () => {}).end(input);
    });
  return {
    ask,
    async run(args, input) {
      const { ok, out, err } = await ask(args, input);
      if (!ok) throw new Error(`git ${args[0]} failed: ${err.trim().slice(-1000)}`);
      return out;
    },
  };
}

/** Git on the repository whose working folder is `folder`. Never for a folder that a job has had. */
export async function gitAt(site: Site, folder: string): Promise<Git> {
  // Nothing is ever published under that name, so whatever is there is the owner's.
  const dir = join(folder, '.git');
  if (!(await look(dir))) {
    throw new Error(`${spell(site, folder)} is not the top folder of a git repository. Name that folder as "repo".`);
  }
  return gitIn(site, folder, ['--git-dir', dir]);
}

/** The fields of output made with `-z`. */
export const fields = (out: string): string[] => out.split('\0').filter((field) => field !== '');

/** The commit that a name stands for, if it does. */
export async function commitOf(git: Git, name: string): Promise<string | undefined> {
  const { ok, out } = await git.ask(['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]);
  return ok ? out : undefined;
}

/** Whether the history of `later` holds `earlier`. */
export const holds = async (git: Git, later: string, earlier: string): Promise<boolean> =>
  (await git.ask(['merge-base', '--is-ancestor', earlier, later])).ok;

/** The working folder in which a branch is checked out, if any. */
export async function checkedOutAt(git: Git, branch: string): Promise<string | undefined> {
  const trees = (await git.run(['worktree', 'list', '--porcelain', '-z'])).split('\0\0').map(fields);
  return trees.find((tree) => tree.includes(`branch refs/heads/${branch}`))?.[0]?.slice('worktree '.length);
}
