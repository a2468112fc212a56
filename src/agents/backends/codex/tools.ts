import { z } from 'zod';
import type { Run } from '../../../host/ports/agents.ts';
import { allowlist, serverName, toolOf } from '../tools.ts';

/** Which of the CLI's tools a job has. `mcp` is in the shape of its `mcp_servers` setting. */
export type Tools = { shell: boolean; patch: boolean; images: boolean; search: boolean; mcp: Record<string, object> };

/** A job's tools. Throws for a rule that Codex can't keep, rather than give more than the soul allows. */
export function toolsFor(run: Run): Tools {
  const { allowed, barred } = allowlist(run, true);
  const partial = [...allowed, ...barred].find((rule) => rule !== toolOf(rule));
  if (partial) {
    throw new Error(`Codex can't keep the rule ${partial} of souls/${run.soul.id}.md. Name whole tools only.`);
  }
  const has = (...names: string[]) => names.some((name) => allowed.includes(name));
  if (has('Read', 'Glob', 'Grep') && !has('Bash')) {
    throw new Error(`Codex reads files only through its shell, which souls/${run.soul.id}.md denies it. Allow Bash.`);
  }
  return {
    shell: has('Bash'),
    patch: has('Write', 'Edit'),
    images: has('Read'),
    search: has('WebSearch'),
    mcp: mcpServers(run, barred),
  };
}

function mcpServers({ access }: Run, barred: string[]): Tools['mcp'] {
  // As in `.mcp.json`, `${NAME}` and `${NAME:-default}` stand for the resource's variables.
  const text = z
    .string()
    .transform((value) =>
      value.replaceAll(
        /\$\{(\w+)(?::-([^}]*))?\}/g,
        (whole, name: string, otherwise?: string) => access.env[name] ?? otherwise ?? whole,
      ),
    );
  const texts = z.record(z.string(), text).default({});
  const entry = z.union([
    z
      .object({ command: text, args: z.array(text).default([]), env: texts })
      .transform((server) => ({ ...server, env_vars: Object.keys(access.env) })),
    z
      .object({ type: z.enum(['http', 'streamable-http']).optional(), url: text, headers: texts })
      .transform(({ url, headers }) => ({ url, http_headers: headers })),
  ]);
  return Object.fromEntries(
    Object.entries(access.mcp).flatMap(([name, written]) => {
      const prefix = `mcp__${serverName(name)}`;
      if (barred.some((rule) => ['mcp__*', prefix, `${prefix}__*`].includes(rule))) return [];
      const server = entry.safeParse(written).data;
      if (!server) throw new Error(`Codex can't use the MCP server ${name}: it speaks only stdio and streamable HTTP.`);
      const disabled = barred.flatMap((rule) => (rule.startsWith(`${prefix}__`) ? rule.slice(prefix.length + 2) : []));
      const rules = { required: true, default_tools_approval_mode: 'approve', disabled_tools: disabled };
      return [[serverName(name), { ...server, ...rules }]];
    }),
  );
}
