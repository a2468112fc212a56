import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Agents, Run } from '../host/ports/agents.ts';
import type { SoulCli } from '../host/ports/souls.ts';
import type { Backend, Needs, Site } from './backends/backend.ts';
import { moveInto, withoutSecrets } from './environment.ts';
import { ABORTED, FailureError } from './failure.ts';
import { mcpNeeds } from './mcp.ts';
import { type Child, launch } from './process/launch.ts';
import { type Gateway, openGateway } from './sandbox/gateway.ts';
import type { Sandbox } from './sandbox/sandbox.ts';
import { makeSocketFolder } from './scratch.ts';

/** What sessions, jobs and checks all run on. */
export type Machine = {
  /** Throws for a backend that Banto doesn't have. */
  backendOf(soul: SoulCli): Backend;
  sandbox: Sandbox & { status: Agents['sandbox'] };
  /** The `AGENT_` variables, without the prefix. */
  env: Record<string, string>;
  /** `PATH`, locale and time zone. */
  inherited: Record<string, string>;
  scratch: string;
};

/** What a CLI may reach. One that is `trusted` runs outside the sandbox, with every `AGENT_` variable. */
type Reach = Pick<Run, 'view' | 'network' | 'access'> & { trusted?: boolean };

type OpenSite = Site & {
  /** Kills what runs there and lets nothing more start. It is how a CLI is stopped before it can be talked to. */
  halt(): Promise<void>;
  close(): Promise<void>;
};

/** Prepares the place where a CLI runs. */
export async function openSite(machine: Machine, reach: Reach): Promise<OpenSite> {
  const { view, network, access, trusted } = reach;
  const base: Record<string, string> = {
    ...machine.inherited,
    ...(trusted ? machine.env : withoutSecrets(machine.env)),
    ...access.env,
    ...(await moveInto(view.home)),
  };
  const mcp = await mcpNeeds(access.mcp);
  const folder = await makeSocketFolder(machine.scratch);
  const sockets = [...access.sockets];
  const gateways: Gateway[] = [];
  const children = new Set<Child>();
  let halted = false;

  async function start(command: string[], own: Record<string, string>, { programs = [], ports = [] }: Needs) {
    const env = { ...base, ...own };
    // Somebody is waiting for a turn, so it comes before jobs.
    if (trusted) return launch({ command, cwd: view.cwd, env, niceness: 3 });
    const served = gateways.flatMap(({ port }) => port ?? []);
    return machine.sandbox.start(command, env, {
      view,
      network,
      files: [folder.path],
      programs: [...command.slice(0, 1), ...programs, ...mcp.programs],
      sockets,
      ports: [...new Set([...access.ports, ...mcp.ports, ...ports, ...served])],
    });
  }

  async function halt() {
    halted = true;
    await Promise.all([...children].map((child) => child.end(0)));
  }

  return {
    home: view.home,
    cwd: view.cwd,
    sandbox: machine.sandbox.status,
    async save(name, content) {
      await writeFile(join(folder.path, name), content);
      return join(folder.path, name);
    },
    async serveOnSocket(upstream) {
      const path = join(folder.path, 'model');
      const gateway = await openGateway({ path }, upstream);
      gateways.push(gateway);
      sockets.push(path);
      return { ...gateway, path };
    },
    async serveOnPort(upstream) {
      const gateway = await openGateway({ host: '127.0.0.1', port: 0 }, upstream);
      gateways.push(gateway);
      // An `AGENT_HTTP_PROXY` is for the gateway's own calls; it could not reach this loopback.
      base.NO_PROXY = base.no_proxy = [base.NO_PROXY ?? base.no_proxy ?? [], '127.0.0.1'].flat().join(',');
      return { ...gateway, url: `http://127.0.0.1:${gateway.port}` };
    },
    async start(command, env, needs = {}) {
      if (halted) throw new FailureError(ABORTED);
      const child = await start(command, env, needs);
      children.add(child);
      void child.gone.then(() => children.delete(child));
      if (!halted) return child;
      await halt();
      throw new FailureError(ABORTED);
    },
    halt,
    async close() {
      await halt();
      for (const gateway of gateways) gateway.stop();
      await folder.remove();
    },
  };
}
