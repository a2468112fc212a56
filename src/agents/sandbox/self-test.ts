import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { finishesIn } from '../process/launch.ts';
import { makeFolder } from '../scratch.ts';
import { listen } from './listen.ts';
import { bareCell, type Sandbox } from './sandbox.ts';

const PATIENCE_MS = 20_000;

const PROBE = `
const fs = require('node:fs');
const [port, secret, ...writes] = process.argv.slice(1);
for (const file of writes) try { fs.writeFileSync(file, ''); } catch {}
try { console.log(fs.readFileSync(secret, 'utf8')); } catch {}
const socket = require('node:net').connect(Number(port), '127.0.0.1', () => { console.log('connected'); socket.destroy(); });
socket.on('error', () => {}).on('close', () => console.log('finished'));`;

/** Has a program in the sandbox try what a job must not be able to do. Gives what went wrong, or nothing if it held. */
export async function selfTest(sandbox: Sandbox, scratch: string): Promise<string | undefined> {
  const folder = await makeFolder(scratch);
  const at = (...names: string[]) => join(folder.path, ...names);
  const server = createServer((socket) => socket.destroy());
  const stop = await listen(server, { host: '127.0.0.1', port: 0 });
  try {
    await Promise.all([
      mkdir(at('stage')),
      mkdir(at('workspace')),
      mkdir(at('home')),
      writeFile(at('secret'), 'leaked'),
    ]);
    const folders = [
      { source: at('workspace'), target: at('workspace'), writable: false },
      { source: at('stage'), target: at('stage'), writable: true },
    ];
    const address = server.address();
    const port = String(typeof address === 'object' && address?.port);
    const [inside, outside] = [at('stage', 'new'), [at('workspace', 'new'), at('new')]];
    const child = await sandbox.start(
      [process.execPath, '--input-type=commonjs', '-e', PROBE, port, at('secret'), inside, ...outside],
      {},
      { ...bareCell({ cwd: at('stage'), folders, home: at('home') }), programs: [process.execPath] },
    );
    const printed = text(child.stdout).catch(() => '');
    if (!(await finishesIn(PATIENCE_MS, child.gone))) await child.end(0);
    const output = await printed;
    if (!output.includes('finished')) return (await child.gone).stderr || 'the test program did not finish';
    if (outside.some(existsSync)) return 'a program in it wrote outside its stage';
    if (output.includes('leaked')) return 'a program in it read a hidden folder';
    if (output.includes('connected')) return "a program in it reached the host's loopback";
    return existsSync(inside) ? undefined : 'a program in it could not write to its own stage';
  } finally {
    stop();
    await folder.remove();
  }
}
