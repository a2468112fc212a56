import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { createPlaces } from '../../src/workspace/places.ts';

const home = realpathSync(mkdtempSync(join(tmpdir(), 'banto-places-')));
const root = join(home, 'work');
const decomposed = 'ガイド'.normalize('NFD');
for (const folder of ['work/notes/v1.old', `work/${decomposed}`, 'work/app/[id]', 'work-old', 'Desktop', 'private']) {
  mkdirSync(join(home, folder), { recursive: true });
}
for (const file of ['notes/a.md', 'Makefile', 'why?.md']) writeFileSync(join(root, file), 'x');
const links = {
  deep: 'notes/v1.old',
  desk: join(home, 'Desktop'),
  out: '../private',
  dangling: 'notes/later.md',
  'dangling-out': '../private/later.md',
  loop: 'loop',
};
for (const [name, to] of Object.entries(links)) symlinkSync(to, join(root, name));
symlinkSync(root, join(home, 'alias'));
const places = createPlaces({ root: join(home, 'alias'), shared: [join(home, 'Desktop')], home });
afterAll(() => rmSync(home, { recursive: true }));

test.each([
  ['.', '.', 'folder', true],
  ['./notes//', 'notes', 'folder', true],
  ['notes/a.md/', 'notes/a.md', 'file', true],
  ['Makefile', 'Makefile', 'file', true],
  ['notes/v1.old', 'notes/v1.old', 'folder', true],
  ['new/b.md', 'new/b.md', 'file', false],
  ['new/b.md/', 'new/b.md', 'folder', false],
  ['new/Dockerfile', 'new/Dockerfile', 'file', false],
  ['.gitignore', '.gitignore', 'file', false],
  ['.github', '.github', 'folder', false],
  ['new/ch3.2', 'new/ch3.2', 'folder', false],
  ['new/../deep/b.md', 'notes/v1.old/b.md', 'file', false],
  ['deep/../a.md', 'notes/a.md', 'file', true],
  ['dangling', 'notes/later.md', 'file', false],
  ['~/alias/notes', 'notes', 'folder', true],
  [join(root, 'notes'), 'notes', 'folder', true],
  ['desk/x.png', join(home, 'Desktop/x.png'), 'file', false],
  ['~/Desktop/', join(home, 'Desktop'), 'folder', true],
  ['ガイド/1.md', `${decomposed}/1.md`, 'file', false],
  ['notes/**/*.md', 'notes', 'folder', true],
  ['new.d/ch{1,2}.md', 'new.d', 'folder', false],
  ['*.md', '.', 'folder', true],
  ['why?.md', 'why?.md', 'file', true],
  ['app/[id]/[slug].tsx', 'app/[id]/[slug].tsx', 'file', false],
])('%s is %s', async (written, path, kind, exists) => {
  expect(await places.resolve(written)).toMatchObject({ ok: true, target: { path, kind }, exists });
});

test.each([
  ['..', 'outside'],
  ['../work-old/a.md', 'outside'],
  ['~', 'outside'],
  ['out/new/a.md', 'outside'],
  ['new/../out/a.md', 'outside'],
  ['dangling-out', 'outside'],
  ['loop/a.md', 'loop'],
  ['notes/a.md/b.md', '"a.md" is a file'],
  ['a\0b', 'control character'],
  ['a\nb', 'control character'],
  [' ', 'empty'],
  [`new/${'あ'.repeat(90)}`, '255 bytes'],
])('%j is refused', async (written, reason) => {
  expect(await places.resolve(written)).toMatchObject({ ok: false, reason: expect.stringContaining(reason) });
});

test('both forms of a new name have one key', async () => {
  const [composed, other] = await Promise.all(
    ['NFC', 'NFD'].map((form) => places.resolve('データ.csv'.normalize(form))),
  );
  expect(other.target.key).toBe(composed.target.key);
});

test('two cases of a name have one key exactly where the volume finds both', async () => {
  const [lower, upper] = await Promise.all([places.resolve('notes/a.md'), places.resolve('NOTES/A.md')]);
  expect(upper.target.key === lower.target.key).toBe(upper.exists);
  expect(upper.target.path).toBe(upper.exists ? 'notes/a.md' : 'NOTES/A.md');
});

test('a literal path keeps its wildcards', async () => {
  expect(await places.resolve('notes/how?.md', { literal: true })).toMatchObject({ target: { path: 'notes/how?.md' } });
});
