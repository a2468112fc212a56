import { realpath } from 'node:fs/promises';
import { launch } from '../process/launch.ts';
import { realPaths } from './paths.ts';
import { reveal } from './reveal.ts';
import type { Sandbox, SandboxOptions } from './sandbox.ts';
import { seatbeltProfile } from './seatbelt-profile.ts';

const ALWAYS_HIDDEN = ['/Users', '/Volumes', '/private/tmp', '/private/var/tmp', '/private/var/folders'];

/** The sandbox of macOS. It can't mount, so a folder is only ever seen where it really is. */
export async function seatbelt(sandboxExec: string, options: SandboxOptions): Promise<Sandbox> {
  const hidden = await realPaths([...ALWAYS_HIDDEN, ...options.hidden]);
  const tools = reveal(hidden, { searchPath: options.searchPath });
  return {
    async start(command, env, { view, network, files, programs, sockets, ports }) {
      const revealed = await Promise.all([tools, reveal(hidden, { programs, files })]);
      const folders = [...view.folders, { source: view.home, writable: true }];
      const { profile, parameters } = seatbeltProfile({
        hidden,
        folders: [
          ...revealed.flatMap(({ paths }) => [...paths].map((path) => ({ path, writable: false }))),
          ...(await Promise.all(
            folders.map(async ({ source, writable }) => ({ path: await realpath(source), writable })),
          )),
        ],
        sockets: await realPaths(sockets),
        ports,
        network,
      });
      const definitions = parameters.flatMap((parameter) => ['-D', parameter]);
      return launch({
        command: [sandboxExec, ...definitions, '-p', profile, ...command],
        cwd: view.cwd,
        env,
        sweep: true,
      });
    },
  };
}
