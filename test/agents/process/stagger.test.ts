import { expect, onTestFinished, test } from 'vitest';
import { launch } from '../../../src/agents/process/launch.ts';
import { stagger } from '../../../src/agents/process/stagger.ts';

function start(script) {
  const child = launch({ command: ['/bin/sh', '-c', script], cwd: '/', env: {} });
  onTestFinished(() => child.end(0));
  return child;
}

test.for([
  ['prints', 'read _; echo ready; read _'],
  ['exits', 'read _'],
  ['has been silent for a while', 'read _; read _'],
])('a CLI starts only once the one ahead of it %s', async ([, script]) => {
  const inTurn = stagger(1);
  const order = [];
  const first = inTurn(async () => start(script));
  const second = inTurn(async () => {
    order.push('second starts');
    return start('true');
  });
  void (await first).write('go\n');
  order.push('first goes on');
  await second;
  expect(order).toEqual(['first goes on', 'second starts']);
});

test('a start that fails makes way', async () => {
  const inTurn = stagger(1);
  await expect(inTurn(() => Promise.reject(new Error('No such folder')))).rejects.toThrow('No such folder');
  expect((await (await inTurn(async () => start('exit 3'))).gone).code).toBe(3);
});
