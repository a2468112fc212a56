import { z } from 'zod';
import { namedFiles } from './sandbox/paths.ts';

const server = z
  .object({ command: z.string().catch(''), args: z.array(z.string()).catch([]), url: z.string().catch('') })
  .catch({ command: '', args: [], url: '' });

/** What MCP servers need from a sandbox: the files that their commands name, and the loopback ports in their URLs. */
export async function mcpNeeds(servers: Record<string, unknown>): Promise<{ programs: string[]; ports: number[] }> {
  const entries = Object.values(servers).map((entry) => server.parse(entry));
  const programs = await namedFiles(entries.flatMap(({ command, args }) => [command, ...args]));
  const ports = entries
    .flatMap(({ url }) => URL.parse(url) ?? [])
    .filter(({ hostname, port }) => port && ['localhost', '127.0.0.1', '[::1]'].includes(hostname))
    .map(({ port }) => Number(port));
  return { programs, ports };
}
