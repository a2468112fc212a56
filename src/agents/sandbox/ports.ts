import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { listen } from './listen.ts';

// Runs inside the sandbox: listens on each port of its loopback, and only then starts the command.
// The first `pipe` would open stdout and stderr, making them non-blocking under the command, whose long writes would
// then fail. Opened beforehand, they are made blocking again by `spawn`.
const INNER_END = `
const net = require('node:net');
void [process.stdout, process.stderr];
const [folder, ports, program, ...args] = process.argv.slice(1);
const serve = (port, host) => new Promise((resolve, reject) => {
  net.createServer({ allowHalfOpen: true }, (inner) => {
    const outer = net.connect({ path: folder + '/' + port, allowHalfOpen: true });
    inner.on('error', () => outer.destroy()).pipe(outer).on('error', () => inner.destroy()).pipe(inner);
  }).on('error', host === '::1' ? resolve : reject).listen(Number(port), host, resolve);
});
Promise.all(ports.split(',').flatMap((port) => [serve(port, '127.0.0.1'), serve(port, '::1')])).then(() => {
  require('node:child_process').spawn(program, args, { stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));
});`;

/** Wraps a command so that, in a network of its own, these ports lead to the sockets of `bridgePort`. */
export const withPorts = (command: string[], ports: number[], folder: string): string[] => [
  process.execPath,
  '--input-type=commonjs',
  '-e',
  INNER_END,
  folder,
  ports.join(','),
  ...command,
];

/** Serves a port of the host's loopback on a Unix socket in the folder. Gives the function that stops it. */
export function bridgePort(port: number, folder: string): Promise<() => void> {
  const server = createServer({ allowHalfOpen: true }, (inner) => {
    const outer = connect({ host: 'localhost', port, allowHalfOpen: true });
    for (const [from, to] of [
      [inner, outer],
      [outer, inner],
    ] as const) {
      from.on('error', () => to.destroy()).pipe(to);
    }
    inner.on('close', () => outer.destroySoon());
  });
  return listen(server, { path: join(folder, String(port)) });
}
