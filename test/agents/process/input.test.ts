import { randomBytes } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { jsonLinesTo } from '../../../src/agents/process/input.ts';
import { launch } from '../../../src/agents/process/launch.ts';
import { onLines } from '../../../src/agents/process/output.ts';

test('large images arrive whole, and a later message waits for them', async () => {
  const child = launch({ command: ['/bin/cat'], cwd: '/', env: {} });
  onTestFinished(() => child.end(0));
  const heard = [];
  onLines(child.stdout, (line) => heard.push(JSON.parse(line)));
  const [photo, part] = [randomBytes(1_000_001), randomBytes(100)];
  const send = jsonLinesTo(child);
  send({ images: [new DataView(photo.buffer), new DataView(part.buffer, 7, 43)], text: '番頭' });
  send({ text: 'next' });

  await expect.poll(() => heard.length).toBe(2);
  const images = [photo.toString('base64'), part.toString('base64', 7, 50)];
  expect(heard).toEqual([{ images, text: '番頭' }, { text: 'next' }]);
});
