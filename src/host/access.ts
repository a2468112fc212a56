import type { Config } from '../config.ts';
import type { Access } from './ports/agents.ts';

/** What these resources give their holder on this machine. */
export function accessTo(resources: Config['resources'], names: string[]): Access {
  const held = names.flatMap((name) => resources[name]?.access ?? []);
  return {
    env: Object.fromEntries(held.flatMap(({ env }) => Object.entries(env))),
    mcp: Object.fromEntries(held.flatMap(({ mcp }) => Object.entries(mcp))),
    sockets: held.flatMap(({ sockets }) => sockets),
    ports: held.flatMap(({ ports }) => ports),
  };
}
