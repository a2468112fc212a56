import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { describe, expect, test } from 'vitest';
import { sandboxTest } from '../support/sandbox.ts';
import { confined, lines, openShop, sh } from './shop.ts';

const INIT = 'git init -q -b main; git add -A; git commit -qm first';

async function openRepo(mounts = false) {
  const shop = await openShop(
    { 'app/a': 'a\n', 'app/b': 'b\n', 'app/.gitignore': 'dist\n', 'app/AGENTS.md': 'Rules' },
    mounts,
  );
  const app = (script: string) => sh(`${shop.root}/app`, script);
  await app(INIT);
  const work = async (key: string, script: string, earlier: string[] = []) => {
    const job = await shop.stage(key, { repo: 'app', earlier });
    await job.sh(`cd app; ${script}`);
    return (await job.publish()).branch!;
  };
  return { ...shop, app, work, merge: (commit: string) => shop.workspace.merge('app', commit, 'main') };
}

describe.each([true, false])('a repo job with mounts: %s', (mounts) => {
  sandboxTest('comes back as a branch, committed or not, with deletions first', async () => {
    const shop = await openRepo(mounts);
    await shop.app('echo uncommitted >> a; echo mine > untracked');
    const job = await shop.stage('j', { repo: 'app' });
    expect(job.repo).toEqual({ branch: 'banto/j', instructions: 'Rules', conflicts: [] });
    const script = `cd app; git reset -q --hard; git clean -fdxq; git rm -q b; git commit -qm "Drop b"
      echo new > "a new"; mkdir dist; echo 1 | tee dist/claimed > dist/junk; git log --format=%s`;
    expect(await job.run(script)).toBe('Drop b\nfirst\n');
    const verdict = await job.publish(['app/a new', 'app/a', 'app/none', 'app/dist/claimed']);
    expect(lines(verdict)).toEqual([
      'missing app/none',
      'unchanged app/a',
      'verified app/a new',
      'verified app/dist/claimed',
    ]);
    expect(verdict.branch).toMatchObject({ name: 'banto/j', into: 'main', changeCount: 3 });
    expect(verdict.branch!.changes[0]).toEqual({ path: 'b', change: 'deleted', added: 0, removed: 1 });
    expect(await readFile(verdict.branch!.patchFile, 'utf8')).toContain('+new');
    expect(await shop.app('git log --format=%s banto/j; git status -s')).toBe(
      'Work of job j\nDrop b\nfirst\n M a\n?? untracked\n',
    );
  });

  sandboxTest('may have the whole workspace as its repository, with a shared folder in it', async () => {
    const shop = await openShop({ a: 'a', 'desktop/tracked': 't' }, mounts);
    await shop.owner(`${INIT}; echo u > desktop/untracked`);
    const job = await shop.stage('j', { repo: '.', writes: ['jobs/j/'] });
    expect(await job.run('git status -s; cat desktop/*')).toBe('tu\n');
    await job.run('echo 1 > a; rm desktop/*; echo n > desktop/new; git add -Af; git commit -qm all');
    const verdict = await job.publish(['a', 'desktop/new']);
    expect(verdict).toMatchObject({ counts: { verified: 2 }, trespassCount: 2, branch: { changes: [{ path: 'a' }] } });
    expect(await shop.owner('cat a; ls desktop')).toBe('anew\ntracked\nuntracked\n');
  });

  sandboxTest('is checked on exactly its commit', async () => {
    const shop = await openRepo(mounts);
    const commit = (await shop.app('git rev-parse HEAD; echo later > a; git commit -qam later')).trim();
    const view = await shop.workspace.checkout('check', 'app', commit);
    expect(await confined(view, 'cat a; git log --format=%s; rm b')).toBe('a\nfirst\n');
    expect(await shop.app('git status -s')).toBe('');
  });
});

describe('taking work back', () => {
  test('a job that changed nothing has no branch', async () => {
    const shop = await openRepo();
    expect([await shop.work('j', 'touch a'), await shop.app('git branch')]).toEqual([undefined, '* main\n']);
  });

  test("runs none of the job's settings or hooks, nor those of a repository nested in it", async () => {
    const shop = await openRepo();
    const mark = `${shop.top}/ran`;
    const arm = `git config core.fsmonitor "touch ${mark}"; git config filter.x.clean "touch ${mark}"; echo '* filter=x' > .gitattributes`;
    const nested = `mkdir inner; cd inner; echo i > i; ${INIT}; cd ..; git add inner; git commit -qm gitlink; (cd inner; ${arm})`;
    const branch = await shop.work('j', `${nested}; ${arm}; echo 1 > a; mkdir d; mkfifo d/.gitignore`);
    expect(branch.changes.map(({ path }) => path)).toEqual(['.gitattributes', 'a', 'inner/.gitattributes', 'inner/i']);
    expect(existsSync(mark)).toBe(false);
  });

  test.each([
    ['removed .git', 'rm -rf .git'],
    ['broke its objects', 'git commit -qam x; for f in .git/objects/??/*; do rm -f $f; echo junk > $f; done'],
    ['made HEAD a FIFO', 'rm .git/HEAD; mkfifo .git/HEAD'],
    ['began a new history', 'git checkout -q --orphan other; git commit -qam x'],
    ['packed everything on another branch', 'git checkout -qb other; git commit -qam x; git gc -q'],
    ['committed and went back to main', 'git commit -qam x; git checkout -q main'],
  ])('keeps the work of a job that %s', async (_, script) => {
    const shop = await openRepo();
    expect((await shop.work('j', `echo 1 > a; ${script}`)).changes).toMatchObject([{ path: 'a', change: 'modified' }]);
    expect(await shop.app('git fsck --no-dangling 2>&1; git show banto/j:a')).toBe('1\n');
  });

  test.each([
    ['a linked working tree', 'git worktree add -qb side ../copy'],
    ['a shallow clone', 'git commit -q --allow-empty -m second; git clone -q --depth 1 "file://$PWD" ../copy'],
    ['a clone that borrows its objects', 'git clone -q --shared . ../copy'],
  ])('works on %s', async (_, script) => {
    const shop = await openRepo();
    await shop.app(script);
    const job = await shop.stage('j', { repo: 'copy' });
    await job.sh('cd copy; echo 1 > a; git commit -qam one; echo 2 > b');
    const { commit, into } = (await job.publish()).branch!;
    expect(await shop.workspace.merge('copy', commit, into)).toEqual({ state: 'merged', commit });
    expect(await shop.owner('cd copy; cat a b; git log -1 --format=%s HEAD^')).toBe('1\n2\none\n');
  });

  test("leaves the owner's submodules as they are", async () => {
    const shop = await openRepo();
    await shop.app('git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib; git commit -qm submodule');
    const job = await shop.stage('j', { repo: 'app' });
    await job.sh('cd app; echo 1 | tee a lib/f');
    expect(await job.publish(['app/lib/f'])).toMatchObject({ failedClaims: 1, branch: { changes: [{ path: 'a' }] } });
  });

  test("leaves someone else's branch of that name alone, even one made meanwhile", async () => {
    const shop = await openRepo();
    await shop.app('git branch banto/j');
    const job = await shop.stage('j', { repo: 'app' });
    await job.sh('echo 1 > app/a');
    await shop.app('git branch banto/j-2');
    expect([job.repo?.branch, (await job.publish()).branch?.name]).toEqual(['banto/j-2', 'banto/j-3']);
    expect(await shop.app('git branch --merged')).toBe('  banto/j\n  banto/j-2\n* main\n');
  });

  test.each([
    ['rm -rf .git', /is not the .* of a git repository/],
    ['git checkout -q --detach', /Check out a branch/],
    ['rm -rf .git; git init -q', /first commit/],
  ])('after `%s` the job is refused', async (script, reason) => {
    const shop = await openRepo();
    await shop.app(script);
    await expect(shop.stage('j', { repo: 'app' })).rejects.toThrow(reason);
  });
});

describe('merging', () => {
  test('merges exactly that commit, once, around uncommitted work', async () => {
    const shop = await openRepo();
    const [one, two] = [await shop.work('one', 'echo 1 > one'), await shop.work('two', 'echo 2 > two')];
    await shop.app('git branch -f banto/one main; echo dirty >> a; echo staged > s; git add s');
    const results = await Promise.all([shop.merge(one.commit), shop.merge(two.commit), shop.merge(two.commit)]);
    expect(results.map(({ state }) => state)).toEqual(['merged', 'merged', 'merged']);
    expect(await shop.app('cat one two; git status -s; git rev-list --count main')).toBe('1\n2\n M a\nA  s\n4\n');
  });

  test.each([
    ['a changed file', 'echo mine > a', 'a'],
    ['a deleted file', 'rm a', 'a'],
    ['an untracked file', 'echo mine > new', 'new'],
    ['an ignored file', 'echo mine > dist', 'dist'],
  ])('stops at %s', async (_, script, path) => {
    const shop = await openRepo();
    const { commit } = await shop.work('j', 'echo 1 | tee a new dist; git add -f dist; git commit -qm x');
    await shop.app(script);
    const state = () => shop.app('git rev-parse HEAD; git status -s --ignored; grep -s . a new dist || true');
    const before = await state();
    expect([await shop.merge(commit), await state()]).toEqual([{ state: 'dirty', paths: [path] }, before]);
  });

  test('merges into a branch that is not checked out, or is checked out elsewhere', async () => {
    const shop = await openRepo();
    const [one, two] = [await shop.work('one', 'echo 1 > a'), await shop.work('two', 'echo 2 > b')];
    await shop.app('git checkout -qb other');
    expect(await shop.merge(one.commit)).toEqual({ state: 'merged', commit: one.commit });
    await shop.app('git worktree add -q ../elsewhere main');
    await shop.merge(two.commit);
    expect(await shop.app('cat a b; cd ../elsewhere; cat a b; git status -s')).toBe('a\nb\n1\n2\n');
  });

  test.each([
    ['resolves it', 'echo both > a', { state: 'merged' }],
    ['resolves and commits it', 'echo both > a; git commit -qam resolved', { state: 'merged' }],
    ['abandons the merge', 'git merge --abort; echo more > c', { state: 'conflict' }],
  ])('a conflict goes back to a job that %s', async (_, script, result) => {
    const shop = await openRepo();
    const first = await shop.work('j.1', 'echo job > a');
    await shop.app('echo owner | tee a b; git commit -qam owner');
    expect(await shop.merge(first.commit)).toEqual({ state: 'conflict', paths: ['a'] });
    const again = await shop.stage('j.2', { repo: 'app', earlier: ['j.1'] });
    expect([again.repo?.conflicts, await again.sh('cat app/a')]).toEqual([['a'], expect.stringContaining('<<<<<<<')]);
    await again.sh(`cd app; ${script}`);
    const { branch } = await again.publish();
    expect([branch?.name, await shop.merge(branch!.commit)]).toMatchObject(['banto/j', result]);
    expect(await shop.app('cat b')).toBe('owner\n');
  });

  test('says why it cannot', async () => {
    const shop = await openRepo();
    expect(await shop.merge('--help')).toMatchObject({ state: 'failed', reason: expect.stringContaining('no commit') });
  });
});
