import { readFile, realpath } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { launch } from '../process/launch.ts';
import { makeSocketFolder } from '../scratch.ts';
import { mountArguments } from './mounts.ts';
import { bridgePort, withPorts } from './ports.ts';
import { realPaths } from './paths.ts';
import { reveal } from './reveal.ts';
import type { Cell, Sandbox, SandboxOptions } from './sandbox.ts';

/** People's files, and the sockets of services, which a read-only mount would leave open. */
const ALWAYS_HIDDEN = ['/home', '/root', '/mnt', '/media', '/run', '/var/run', '/tmp', '/var/tmp'];

// Ending the whole tree takes both a process namespace and `--die-with-parent`.
const ISOLATION = ['--unshare-user', '--unshare-pid', '--unshare-ipc', '--cap-drop', 'ALL', '--die-with-parent'];

/** The sandbox of Linux and WSL2. */
export async function bubblewrap(bwrap: string, options: SandboxOptions): Promise<Sandbox> {
  const hidden = await realPaths([...ALWAYS_HIDDEN, ...options.hidden]);
  const tools = reveal(hidden, { searchPath: options.searchPath });

  async function start(command: string[], env: Record<string, string>, cell: Cell) {
    const { view, network, programs } = cell;
    const files = [...cell.files, ...cell.sockets, ...(network ? ['/etc/resolv.conf'] : [])];
    const folders = await Promise.all(
      [...view.folders, { source: view.home, target: view.home, writable: true }].map(async (folder) => ({
        ...folder,
        source: await realpath(folder.source),
      })),
    );
    const revealed = await Promise.all([tools, reveal(hidden, { programs, files })]);
    const flags = [...ISOLATION, ...(network ? [] : ['--unshare-net']), '--info-fd', '4', '--chdir', view.cwd];
    const mounts = mountArguments(hidden, folders, revealed);
    return launch({ command: [bwrap, ...flags, ...mounts, '--', ...command], cwd: '/', env, emptied });
  }

  return {
    async start(command, env, cell) {
      if (cell.network || cell.ports.length === 0) return start(command, env, cell);
      const folder = await makeSocketFolder(options.scratch);
      const stops: (() => void)[] = [];
      const release = () => {
        for (const stop of stops) stop();
        return folder.remove();
      };
      try {
        for (const port of cell.ports) stops.push(await bridgePort(port, folder.path));
        const wider = { ...cell, files: [...cell.files, folder.path], programs: [...cell.programs, process.execPath] };
        const child = await start(withPorts(command, cell.ports, folder.path), env, wider);
        void child.gone.then(release);
        return child;
      } catch (error) {
        await release();
        throw error;
      }
    },
  };
}

// Bubblewrap may exit before its namespace is empty. The first process in there is the last to finish dying.
async function emptied(report: string): Promise<void> {
  const pid = /"child-pid": (\d+)/.exec(report)?.[1];
  for (let pause = 1; pid && pause < 10_000; pause *= 2) {
    const status = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '');
    if (!/^\d+ \(bwrap\) [^ZX]/.test(status)) return;
    await setTimeout(pause);
  }
}
