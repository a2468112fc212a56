import { execFile } from 'node:child_process';
import { lstat, mkdir, mkdtemp, readdir, readFile, readlink, realpath, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import type { View, WorkspaceOptions } from '../../src/host/ports/workspace.ts';
import { removeTree } from '../../src/workspace/disk/tree.ts';
import { createWorkspace } from '../../src/workspace/workspace.ts';

const exec = promisify(execFile);

export type Declared = { writes?: string[]; edits?: string[]; repo?: string; earlier?: string[]; publishAs?: string };
export type Contents = Record<string, string | Uint8Array>;

/** Runs a script with a view's folders, in bubblewrap, and gives what it printed. */
export async function confined(view: View, script: string): Promise<string> {
  const folders = [...view.folders, { source: view.home, target: view.home, writable: true }];
  const args = [
    ...'--unshare-all --cap-drop ALL --die-with-parent --ro-bind / / --dev /dev --proc /proc --tmpfs /run'.split(' '),
    '--tmpfs',
    await realpath(tmpdir()),
    ...folders.flatMap(({ source, target, writable }) => [writable ? '--bind' : '--ro-bind', source, target]),
    '--chdir',
    view.cwd,
  ];
  return (
    await exec('bwrap', [...args, 'sh', '-c', `exec 2>&1\n${script}\ntrue`], {
      env: { PATH: process.env.PATH, HOME: view.home },
    })
  ).stdout;
}

/** Runs a script that must succeed, as the owner or as a job that keeps to its stage. */
export async function sh(cwd: string, script: string): Promise<string> {
  const who = { GIT_AUTHOR_NAME: 'Owner', GIT_COMMITTER_NAME: 'Owner', EMAIL: 'owner@example.com' };
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1', ...who };
  return (await exec('sh', ['-ec', script], { cwd, env })).stdout;
}

export async function fill(folder: string, contents: Contents): Promise<void> {
  for (const [path, content] of Object.entries(contents)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}

/** Every file below a folder with its text, and every link as `-> target`. */
export async function contentsOf(folder: string, prefix = ''): Promise<Record<string, string>> {
  const found: Record<string, string> = {};
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    const stats = await lstat(path);
    if (stats.isDirectory()) Object.assign(found, await contentsOf(path, `${prefix}${name}/`));
    else if (stats.isSymbolicLink()) found[prefix + name] = `-> ${await readlink(path)}`;
    else if (stats.isFile()) found[prefix + name] = await readFile(path, 'utf8');
  }
  return found;
}

/** A workspace in a temporary folder, with the shared folders `desktop` and `~/Desktop`. */
export async function openShop(contents: Contents = {}, mounts = false) {
  const top = await realpath(await mkdtemp(join(tmpdir(), 'banto-shop-')));
  onTestFinished(() => removeTree(top));
  const root = join(top, 'workspace');
  const outside = join(top, 'home/Desktop');
  const options: WorkspaceOptions = {
    root,
    shared: [join(root, 'desktop'), outside],
    home: join(top, 'home'),
    memory: join(top, 'memory'),
    store: join(top, 'store'),
    mounts,
    mentions: {},
    searchPath: process.env.PATH ?? '',
  };
  await fill(root, contents);
  const workspace = await createWorkspace(options);

  async function scopeOf({ writes = [], edits = [], repo, publishAs }: Declared) {
    const soul = { file: 'worker.md', text: '', line: 1 };
    const [survey] = await workspace.survey([{ prompt: '', soul, writes, edits, scans: [], repo }]);
    if (!survey?.ok) throw new Error(survey?.reason);
    const targets = survey.writes.map((target) => ({ ...target, publishAs }));
    return {
      writes: targets,
      edits: survey.edits,
      repo: survey.repo,
      scans: [],
      resources: [],
      sheets: [],
      network: false,
    };
  }

  /** Stages a job. The key `job.2` is the second stage of `job`. */
  async function stage(key: string, declared: Declared = {}) {
    const job = key.replace(/\.\d+$/, '');
    const request = { key, home: job, job, scope: await scopeOf(declared), earlier: declared.earlier ?? [] };
    const staged = await workspace.stage(request);
    return {
      ...staged,
      request,
      run: (script: string) => confined(staged.view, script),
      sh: (script: string) => sh(staged.view.cwd, script),
      publish: (outputs: string[] = [], appends: { path: string; content: string }[] = []) =>
        workspace.publish(key, { outputs, appends }),
    };
  }

  return {
    top,
    root,
    outside,
    options,
    workspace,
    stage,
    owner: (script: string) => sh(root, script),
    files: () => contentsOf(root),
  };
}

/** A verdict's files, one short line each. */
export const lines = ({ files }: { files: { path: string; status: string; savedAs?: string; why?: string }[] }) =>
  files.map(({ path, status, savedAs, why }) =>
    [status, path, savedAs && `as ${savedAs}`, why].filter(Boolean).join(' '),
  );
