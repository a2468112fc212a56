import type { Agents } from '../../host/ports/agents.ts';
import { launch } from '../process/launch.ts';
import { which } from '../process/which.ts';
import { bubblewrap } from './bubblewrap.ts';
import { containsPath, realPaths } from './paths.ts';
import type { Sandbox, SandboxOptions } from './sandbox.ts';
import { seatbelt } from './seatbelt.ts';
import { selfTest } from './self-test.ts';

const LINUX = {
  kind: 'bubblewrap',
  program: 'bwrap',
  create: bubblewrap,
  missing: 'bubblewrap is not installed. Install it (`sudo apt install bubblewrap`) and restart Banto.',
  remedy:
    'It needs unprivileged user namespaces. On Ubuntu 24.04 and later, add an AppArmor profile that allows bwrap `userns`; in Docker, run with a seccomp profile that allows them. See docs/sandbox.md.',
} as const;

const MACOS = {
  kind: 'seatbelt',
  program: '/usr/bin/sandbox-exec',
  create: seatbelt,
  missing: 'This macOS has no /usr/bin/sandbox-exec. Run Banto in a Linux virtual machine with bubblewrap.',
  remedy: 'Seatbelt does not nest: start Banto from a terminal that is not itself in a sandbox. See docs/sandbox.md.',
} as const;

/** This machine's sandbox if it passes the self-test; otherwise a plain launcher, for CLIs that are given no shell. */
export async function chooseSandbox(options: SandboxOptions): Promise<Sandbox & { status: Agents['sandbox'] }> {
  const hidden = (await realPaths([...options.hidden, options.scratch])).filter((folder) => folder !== '/');
  const { kind, program, create, missing, remedy } = process.platform === 'darwin' ? MACOS : LINUX;

  function offer(status: Agents['sandbox'], sandbox: Sandbox): Sandbox & { status: Agents['sandbox'] } {
    // A sandbox can hide a folder inside one that it shows; a CLI's permission rules can't.
    const exposes = (source: string, folder: string) =>
      status.kind === 'none' ? containsPath(source, folder) : source === folder;
    return {
      status,
      async start(command, env, cell) {
        const sources = await realPaths(cell.view.folders.map(({ source }) => source));
        const exposed = hidden.find((folder) => sources.some((source) => exposes(source, folder)));
        if (!exposed) return sandbox.start(command, env, cell);
        throw new Error(
          `${exposed} is private, but a job could read it as part of the workspace or a shared folder. Give those folders of their own.`,
        );
      },
    };
  }

  const path = await which(program, options.searchPath);
  if (!path) return offer({ kind: 'none', why: missing }, plain);
  // Working out what the programs on the PATH need takes longer than the test, so the start does not wait for that.
  const fault = await selfTest(await create(path, { ...options, hidden, searchPath: '' }), options.scratch);
  if (fault) return offer({ kind: 'none', why: `${kind} failed its self-test (${fault}). ${remedy}` }, plain);
  return offer({ kind }, await create(path, { ...options, hidden }));
}

const plain: Sandbox = { start: async (command, env, { view }) => launch({ command, cwd: view.cwd, env }) };
