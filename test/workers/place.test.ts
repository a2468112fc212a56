import { expect, test } from 'vitest';
import { initialState } from '../../src/core/state.ts';
import { placed } from '../../src/core/worker/place.ts';

const resources = [
  { name: 'app', exclusive: true, on: 'mac' },
  { name: 'card', exclusive: true, on: 'gpu' },
  { name: 'sheet', exclusive: true },
];
const settings = { ...initialState.settings, resources, remote: true as const };
const bare = { writes: [], edits: [], scans: [], resources: [], sheets: [], network: false };
const at = (path: string) => ({ path, key: path, kind: 'folder' as const });

test.each([
  [{}, undefined, undefined],
  [{}, 'Mac', 'mac'],
  [{ resources: ['sheet'] }, undefined, undefined],
  [{ resources: ['sheet', 'app'] }, undefined, 'mac'],
  [{ resources: ['app'] }, 'mac', 'mac'],
])('a scope with %j and on: %s runs on %s', (scope, on, label) => {
  expect(placed(settings, { ...bare, ...scope }, on)).toEqual({ ...bare, ...scope, on: label });
});

test.each([
  [{ resources: ['app'] }, 'gpu', 'app, which is on "mac"'],
  [{ resources: ['app', 'card'] }, undefined, 'card, which is on "gpu"'],
  [{ repo: at('site') }, 'mac', '"repo"'],
  [{ writes: [at('/home/me/Desktop')] }, 'mac', 'outside the workspace'],
  [{}, 'my:mac', 'must be the label'],
])('a scope with %j and on: %s is refused', (scope, on, reason) => {
  expect(placed(settings, { ...bare, ...scope }, on)).toContain(reason);
});
