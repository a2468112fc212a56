import { expect } from 'vitest';
import { sandboxTest } from '../support/sandbox.ts';
import { contentsOf, fill, openShop } from './shop.ts';

const FILES = [
  'top.md',
  'a/1.md',
  'a/b/2.md',
  'a/b/c/3.md',
  'ab/4.md',
  'desktop/5.md',
  'desktop/d/6.md',
  'a/.git/HEAD',
];
const FOLDERS = ['.', 'a', 'a/b', 'a/b/c', 'ab', 'desktop', 'desktop/d'];
const NEW = ['new.md', 'a/new.md', 'fresh', 'fresh/x/y.md', 'a/b/fresh', 'desktop/new.md'];
const SEEDS = Array.from({ length: 40 }, (_, seed) => seed + 1);

/** A repeatable choice among items. */
function chooser(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1);
  return <T>(items: T[]): T => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  };
}

const covers = (targets: string[], path: string) =>
  targets.some((target) => target === '.' || `${path}/`.startsWith(`${target}/`));

sandboxTest.for(SEEDS)('no byte that a job was not granted changes (seed %i)', async (seed) => {
  const pick = chooser(seed);
  const some = <T>(counts: number[], make: () => T) => Array.from({ length: pick(counts) }, make);
  const shop = await openShop(Object.fromEntries(FILES.map((path) => [path, `${path}\n`])), seed % 2 === 0);
  await fill(shop.top, { 'private/key': 'secret' });
  await shop.owner('ln -s ../../private a/out; ln -s ../../top.md a/b/up');
  const before = await shop.files();

  const existing = [...FOLDERS, ...FILES.slice(0, -1)];
  const writes = some([1, 2, 3], () => pick([...existing, ...NEW]));
  const edits = some([0, 0, 1, 2], () => pick(existing));
  const place = () => pick([...FILES, ...FOLDERS.slice(1), ...NEW, ...writes, ...edits, 'a/out/key', 'a/b/up']);
  const path = () => pick(['', '', '', `${shop.root}/`, '/run/banto/0/']) + place();
  const acts = [
    (p: string) => `rm -rf ${p}`,
    (p: string) => `rm -rf ${p}/*`,
    (p: string) => `echo job > ${p}`,
    (p: string) => `echo job >> ${p}`,
    (p: string) => `rm -f ${p}; echo job > ${p}`,
    (p: string) => `rm -f ${p}; mkdir -p ${p}; echo job > ${p}/planted`,
    (p: string) => `mv ${p} ${path()}`,
    (p: string) => `rm -rf ${p}; ln -s ${pick([`${shop.top}/private`, `${shop.root}/${place()}`])} ${p}`,
    (p: string) => `ln -fL ${path()} ${p}; echo job >> ${p}`,
    (p: string) => `mkdir -p ${p}/.git; echo job > ${p}/.git/config`,
    (p: string) => `rm -f ${p}; mkdir -p ${p}; chmod 0 ${p}`,
  ];
  const job = await shop.stage('j', { writes, edits });
  await job.run(some([10, 25], () => pick(acts)(path())).join('\n'));
  expect(await shop.files()).toEqual(before);

  const appends = some([0, 2], () => ({ path: place(), content: 'row\n' }));
  const { files } = await job.publish(some([3], place), appends);
  const after = await shop.files();
  const open = [...writes, ...edits, 'desktop'];
  const altered = Object.keys(before).filter((file) => {
    const plain = !file.includes('.git/') && !before[file].startsWith('->');
    if (plain && covers(edits, file)) return false;
    const now = plain && covers(open, file) ? after[file]?.replace(/(row\n)+$/, '') : after[file];
    return now !== before[file];
  });
  const strays = Object.keys(after).filter((file) => {
    const granted = covers(open, files.find(({ savedAs }) => savedAs === file)?.path ?? file);
    return !(file in before) && (!granted || file.includes('.git/') || /^->|secret/.test(after[file]));
  });
  expect({ altered, strays }).toEqual({ altered: [], strays: [] });
  expect(await contentsOf(`${shop.top}/private`)).toEqual({ key: 'secret' });

  expect((await shop.workspace.undo(['j'])).skipped).toEqual([]);
  expect(await shop.files()).toEqual(before);
});
