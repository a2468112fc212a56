import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const sources = globSync(['src/**/*.ts', 'commands/**/*.ts']).map((file) => {
  const text = readFileSync(file, 'utf8');
  const named = [...text.matchAll(/(?:\bfrom |^import |\bimport\()'([^']+)'/gm)].map(([, name]) => name);
  const code = text.replace(/\/\*\*[^]*?\*\/|\/\/ .*|'[^'\n]*'/g, '');
  return { file, code, imports: named.map((name) => (name.startsWith('.') ? join(dirname(file), name) : name)) };
});

const ADAPTER = ['src/core/', 'src/cards/', 'src/host/ports/'];

/** What each part may import of the project, besides itself. */
const DIRECTION = {
  'src/core/': [],
  'src/cards/': ['src/core/'],
  'src/config': ['src/core/', 'src/host/ports/'],
  'src/host/': ['src/core/', 'src/cards/', 'src/config.ts'],
  'src/agents/': [...ADAPTER, 'src/config/'],
  'src/workspace/': ADAPTER,
  'src/discord/': ADAPTER,
  'src/web/': ADAPTER,
  'src/workers/': ADAPTER,
  'commands/': ADAPTER,
};

const importsOutside = (part: string, allowed: (name: string) => boolean) =>
  sources
    .filter(({ file }) => file.startsWith(part))
    .flatMap(({ file, imports }) => imports.filter((name) => !allowed(name)).map((name) => `${file} → ${name}`));

test('every source file is wiring, or belongs to a part with a rule', () => {
  const parts = [...Object.keys(DIRECTION), 'src/main.ts', 'src/cli/'];
  expect(sources.length).toBeGreaterThan(100);
  expect(sources.map(({ file }) => file).filter((file) => !parts.some((part) => file.startsWith(part)))).toEqual([]);
});

test.each(Object.entries(DIRECTION))('%s imports in one direction', (part, allowed) => {
  const isAllowed = (name: string) =>
    !/^(src|commands)\//.test(name) || [part, ...allowed].some((other) => name.startsWith(other));
  expect(importsOutside(part, isAllowed)).toEqual([]);
});

test('the core imports only zod', () => {
  expect(importsOutside('src/core/', (name) => name === 'zod' || name.startsWith('src/core/'))).toEqual([]);
});

test.each([
  ['keyv', 'src/host/journal.ts'],
  ['execa', 'src/agents/'],
  ['bullmq', 'src/workers/'],
  ['ioredis', 'src/workers/'],
  ['discord', 'src/discord/'],
])('%s is used only by %s', (library, home) => {
  const users = sources.filter(({ imports }) =>
    imports.some((name) => !name.startsWith('src/') && name.includes(library)),
  );
  expect(users.length).toBeGreaterThan(0);
  expect(users.map(({ file }) => file).filter((file) => !file.startsWith(home))).toEqual([]);
});

test('one machine does not load what workers need', () => {
  const eager = sources.filter(({ file }) => /from '[./]+\/workers\//.test(readFileSync(file, 'utf8')));
  expect(eager.map(({ file }) => file)).toEqual(['src/cli/worker.ts']);
});

test('the core has no clock, randomness or timers', () => {
  const impure = /Date\.now|new Date\(\)|Math\.random|performance\.|crypto\.|set(Timeout|Interval)\(|process\./;
  expect(
    sources.filter(({ file, code }) => file.startsWith('src/core/') && impure.test(code)).map(({ file }) => file),
  ).toEqual([]);
});

test('only main reads the environment', () => {
  expect(sources.filter(({ code }) => /\bprocess\.env\b/.test(code)).map(({ file }) => file)).toEqual(['src/main.ts']);
});
