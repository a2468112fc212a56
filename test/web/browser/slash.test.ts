import { expect, test } from 'vitest';
import { readSlash } from '../../../src/web/browser/slash.ts';

const option = (name, required = false) => ({ name, required, description: '', suggests: false });
const commands = [
  { name: 'new', description: '', options: [] },
  { name: 'stop', description: '', options: [option('job')] },
  { name: 'hold', description: '', options: [option('resource', true), option('duration', true)] },
];

test.each([
  ['/stop', {}],
  ['/stop a', { job: 'a' }],
  ['/stop job:a ', { job: 'a' }],
  ['/stop\u3000job: 調査', { job: '調査' }],
  ['/hold app 1h 30m', { resource: 'app', duration: '1h 30m' }],
  ['/hold duration:5m resource:design app', { resource: 'design app', duration: '5m' }],
  ['/hold 5m resource:app', { resource: 'app', duration: '5m' }],
])('%j has its options', (line, options) => {
  expect(readSlash(line, commands)).toEqual(expect.objectContaining({ options, fits: true }));
});

test.each(['/stop job:', '/stop a job:b', '/new idea for the book', '/hold app'])('%j does not fit', (line) => {
  expect(readSlash(line, commands).fits).toBe(false);
});

test.each(['/tmp/notes.md is the file', ' /stop', 'stop', '/'])('%j is a message', (line) => {
  expect(readSlash(line, commands)).toBeUndefined();
});
