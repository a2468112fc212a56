import type { Run } from '../../host/ports/agents.ts';

export const FILE_TOOLS = ['Read', 'Write', 'Edit', 'Glob', 'Grep'];
const ALL_TOOLS = [...FILE_TOOLS, 'WebSearch', 'Bash', 'WebFetch'];

/** The tool that a rule is about. An agent file may narrow a tool, as in `Bash(git *)`. */
export const toolOf = (rule: string): string => rule.replace(/\(.*/s, '').trim();

/** A rule with its tool in the CLI's own capitals. Left as `bash`, a rule that forbids would forbid nothing. */
const respelt = (rule: string): string =>
  rule.replace(/^\w+/, (name) => ALL_TOOLS.find((tool) => tool.toLowerCase() === name.toLowerCase()) ?? name);

/** An MCP server's name as it appears in the names of its tools. */
export const serverName = (name: string): string => name.replaceAll(/[^\w-]/g, '_');

/**
 * What a job may use, as narrowed by its soul. `barred` has the soul's rules that forbid part of what is allowed:
 * some uses of a tool, or MCP tools.
 */
export function allowlist({ soul, network }: Run, shell: boolean): { allowed: string[]; barred: string[] } {
  const refused = soul.disallowedTools?.map(respelt) ?? [];
  const tools = [...FILE_TOOLS, 'WebSearch', ...(shell ? ['Bash'] : []), ...(network ? ['WebFetch'] : [])].filter(
    (tool) => !refused.includes(tool) && !refused.includes('*'),
  );
  const wanted = soul.tools?.map(respelt) ?? tools;
  return {
    allowed: wanted.filter((rule) => tools.includes(toolOf(rule))),
    barred: refused
      .map((rule) => (rule === '*' ? 'mcp__*' : rule))
      .filter((rule) => rule.startsWith('mcp__') || tools.includes(toolOf(rule))),
  };
}

/** A tool call in a few words. */
export function describeCall(tool: string, subject: string | undefined, cwd: string): string {
  const words = `${tool} ${subject?.slice(0, 1000).replaceAll(`${cwd}/`, '') ?? ''}`.replaceAll(/\s+/g, ' ').trim();
  return words.replace(/^(.{79}).{2,}$/u, '$1…');
}
