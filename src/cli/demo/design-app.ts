import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Serves a toy single-instance app on loopback. After `/restart` it turns the next caller away. */
export async function openDesignApp(): Promise<{ port: number; close(): void }> {
  let starting = false;
  const server = createServer(({ url }, response) => {
    if (starting) response.writeHead(503).end('DesignApp: scripting is unavailable');
    else response.end(url === '/restart' ? 'DesignApp: restarting' : '<svg xmlns="http://www.w3.org/2000/svg"/>');
    starting = url === '/restart';
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, close: () => server.close().closeAllConnections() };
}

/** The script with which a job drives it: `node draw.mjs restart`, or `node draw.mjs FILE` to save a drawing. */
export const driverOf = (port: number): string => `import { writeFileSync } from 'node:fs';
const [what] = process.argv.slice(2);
const answer = await fetch('http://127.0.0.1:${port}/' + what);
const text = await answer.text();
const drawn = answer.ok && what !== 'restart';
if (drawn) writeFileSync(what, text);
console.log(drawn ? 'saved ' + what : text);
process.exitCode = answer.ok ? 0 : 1;
`;
