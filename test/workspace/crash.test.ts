import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import type { Workspace } from '../../src/host/ports/workspace.ts';
import { createWorkspace } from '../../src/workspace/workspace.ts';
import { openShop } from './shop.ts';

type Shop = Awaited<ReturnType<typeof openShop>>;
type Call = { method: keyof Workspace; args: unknown[]; only?: 'programs' };

const BEFORE = { 'e/edited': 'e', 'e/deleted': 'd', 'desktop/log': 'one', 'desktop/taken': 't' };
const CLAIMS = {
  outputs: ['out/new', 'out/none'],
  appends: [1, 2].map(() => ({ path: 'desktop/log', content: 'row\n' })),
};
const SWEEP_MS = 240_000;

const diesAt = (shop: Shop, call: Call, nth: number) =>
  new Promise<boolean>((resolve, reject) => {
    const args = [join(import.meta.dirname, 'dies.ts'), JSON.stringify({ options: shop.options, ...call, nth })];
    const env = { NODE_COMPILE_CACHE: join(import.meta.dirname, '../../node_modules/.cache/dies') };
    execFile(process.execPath, args, { env }, (error) =>
      error && error.signal !== 'SIGKILL' ? reject(error) : resolve(!!error),
    );
  });

/** Kills a call at each of its steps and repeats it after a restart. Gives each different outcome that was seen. */
async function sweep(prepare: (shop: Shop) => Promise<Call>, see: (shop: Shop, result: never) => Promise<unknown>) {
  const seen: unknown[] = [];
  for (let died = true; died;) {
    const shop = await openShop(BEFORE);
    const call = await prepare(shop);
    died = await diesAt(shop, call, seen.length + 1);
    const workspace = await createWorkspace(shop.options);
    seen.push(
      await see({ ...shop, workspace }, (await Reflect.apply(workspace[call.method], workspace, call.args)) as never),
    );
  }
  expect(seen.length).toBeGreaterThan(10);
  return seen.filter((one, index) => seen.findIndex((other) => isDeepStrictEqual(one, other)) === index);
}

async function worked(shop: Shop) {
  const job = await shop.stage('j', { writes: ['out/'], edits: ['e'] });
  await job.sh('rm e/deleted desktop/taken; printf 1 | tee out/new e/edited desktop/taken');
  return job;
}

const andUndone = async (shop: Shop, result: unknown) => {
  const files = await shop.files();
  await shop.workspace.undo(['j']);
  return { result, files, undone: await shop.files() };
};

test('a publication killed at any step ends the same, and can be undone', { timeout: SWEEP_MS }, async () => {
  const seen = await sweep(async (shop) => (await worked(shop), { method: 'publish', args: ['j', CLAIMS] }), andUndone);
  expect(seen).toMatchObject([
    {
      files: { 'desktop/log': 'one\nrow\nrow\n', 'desktop/taken (2)': '1' },
      undone: BEFORE,
    },
  ]);
});

test(
  'a refused move, a new folder and a new log are undone wherever they were killed',
  { timeout: SWEEP_MS },
  async () => {
    const prepare = async (shop: Shop): Promise<Call> => {
      const job = await shop.stage('j', { edits: ['e'] });
      await job.sh('mv e/deleted outside; mkdir e/deleted; printf 1 > e/deleted/f');
      return { method: 'publish', args: ['j', { outputs: [], appends: [{ path: 'e/log', content: 'row' }] }] };
    };
    const files = { 'e/deleted (2)': 'd', 'e/deleted/f': '1' };
    const seen = await sweep(prepare, andUndone);
    expect(seen).toEqual([expect.objectContaining({ files: expect.objectContaining(files), undone: BEFORE })]);
  },
);

test('an undo killed at any step ends the same', { timeout: SWEEP_MS }, async () => {
  const prepare = async (shop: Shop): Promise<Call> => {
    await (await worked(shop)).publish([], CLAIMS.appends.slice(1));
    return { method: 'undo', args: [['j']] };
  };
  expect(await sweep(prepare, andUndone)).toMatchObject([{ files: BEFORE, result: { skipped: [] } }]);
});

test("an interrupted append is not taken for someone else's identical row", { timeout: SWEEP_MS }, async () => {
  const orders = [{ op: 'append' as const, path: 'desktop/log', content: 'row\n' }];
  for (let nth = 1, died = true; died; nth++) {
    const shop = await openShop(BEFORE);
    died = await diesAt(shop, { method: 'write', args: ['a', 'brain', orders, []] }, nth);
    const workspace = await createWorkspace(shop.options);
    await workspace.write('b', 'other', orders, []);
    await workspace.write('a', 'brain', orders, []);
    expect((await shop.files())['desktop/log']).toBe('one\nrow\nrow\n');
  }
});

test('staging killed at any step leaves no stage that looks like work', { timeout: SWEEP_MS }, async () => {
  const seen = await sweep(
    async (shop) => ({
      method: 'stage',
      args: [{ ...(await shop.stage('model', { edits: ['e'] })).request, key: 'j' }],
    }),
    async (shop) => ({
      verdict: await shop.workspace.publish('j', { outputs: [], appends: [] }),
      files: await shop.files(),
    }),
  );
  expect(seen).toMatchObject([{ verdict: { files: [], trespassCount: 0 }, files: BEFORE }]);
});

test('a publication killed before any git command makes one branch', { timeout: SWEEP_MS }, async () => {
  const prepare = async (shop: Shop): Promise<Call> => {
    await shop.owner('cd e; git init -q -b main; git add -A; git commit -qm first');
    await (await shop.stage('j', { repo: 'e' })).sh('echo 1 > e/edited');
    return { method: 'publish', args: ['j', { outputs: ['e/edited'], appends: [] }], only: 'programs' };
  };
  const seen = await sweep(
    prepare,
    async (shop, { counts, branch: { commit } }: { counts: object; branch: { commit: string } }) => ({
      counts,
      branches: await shop.owner(`cd e; git branch; git branch --points-at ${commit}`),
    }),
  );
  expect(seen).toMatchObject([{ counts: { verified: 1 }, branches: '  banto/j\n* main\n  banto/j\n' }]);
});
