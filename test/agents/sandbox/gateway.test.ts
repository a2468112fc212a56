import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openGateway } from '../../../src/agents/sandbox/gateway.ts';
import { temporary } from '../fixture.ts';

async function setUp() {
  const seen = [];
  const upstream = createServer((incoming, response) => {
    seen.push({ url: incoming.url, headers: incoming.headers, response });
    response.write('first');
  });
  await once(upstream.listen(0, '127.0.0.1'), 'listening');
  const url = new URL(`http://127.0.0.1:${upstream.address().port}/team/a/`);
  const socketPath = join(temporary(), 'model');
  const { stop, standIn } = await openGateway(
    { path: socketPath },
    {
      url,
      paths: ['/v1/messages'],
      headers: { 'x-api-key': 'real' },
      proxyEnv: {},
    },
  );
  onTestFinished(() => {
    stop();
    upstream.close();
  });
  async function call(method, path, headers = { 'x-api-key': standIn }) {
    const [response] = await once(request({ socketPath, method, path, headers, agent: false }).end(), 'response');
    return response.on('error', () => {});
  }
  return { seen, url, socketPath, stop, standIn, call };
}

test("a call goes under the base path with the real credential in place of the job's, and streams back", async () => {
  const { seen, url, standIn, call } = await setUp();
  const response = await call('POST', '/v1/messages?beta=true', {
    'x-api-key': standIn,
    authorization: 'Bearer other',
  });
  expect(String(await once(response, 'data'))).toBe('first');
  expect(seen).toMatchObject([
    { url: '/team/a/v1/messages?beta=true', headers: { 'x-api-key': 'real', host: url.host } },
  ]);
  expect(seen[0].headers).not.toHaveProperty('authorization');
});

test.for([
  ['GET', '/v1/messages'],
  ['POST', '/v1/files'],
  ['POST', '/v1/messages/batches'],
  ['POST', '/v1/messages/../files'],
  ['POST', '//'],
])('%s %s is not forwarded', async ([method, path]) => {
  const { seen, call } = await setUp();
  expect([(await call(method, path)).statusCode, seen]).toEqual([404, []]);
});

test.for([{}, { 'x-api-key': 'added-by-banto' }])('a call with the headers %j is refused', async (headers) => {
  const { seen, call } = await setUp();
  expect([(await call('POST', '/v1/messages', headers)).statusCode, seen]).toEqual([401, []]);
});

test('stopping the gateway drops its calls and its socket', async () => {
  const { seen, call, stop, socketPath } = await setUp();
  await call('POST', '/v1/messages');
  stop();
  await once(seen[0].response, 'close');
  expect(existsSync(socketPath)).toBe(false);
});
