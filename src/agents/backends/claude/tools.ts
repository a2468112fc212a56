import { realpath } from 'node:fs/promises';
import type { Run } from '../../../host/ports/agents.ts';
import type { View } from '../../../host/ports/workspace.ts';
import { containsPath } from '../../sandbox/paths.ts';
import { allowlist, FILE_TOOLS, serverName, toolOf } from '../tools.ts';

/** The tools that a job is given, and the permission rules for them. Whatever no rule allows is refused. */
export async function toolsFor(
  run: Run,
  sandboxed: boolean,
): Promise<{ tools: string[]; allow: string[]; deny: string[] }> {
  const { view, access } = run;
  const { allowed: rules, barred } = allowlist(run, sandboxed);
  const tools = [...new Set(rules.map(toolOf))];
  const servers = Object.keys(access.mcp).map((name) => `mcp__${serverName(name)}`);
  if (sandboxed) return { tools, allow: [...rules, ...servers], deny: barred };

  const writable = view.folders.filter((folder) => folder.writable);
  const guarded = view.folders.filter(
    (folder) => !folder.writable && writable.some(({ target }) => containsPath(target, folder.target)),
  );
  return {
    tools,
    allow: [
      ...rules.filter((rule) => !FILE_TOOLS.includes(toolOf(rule))),
      ...servers,
      ...(await pathRules('Read', view.folders)),
      ...(await pathRules('Edit', writable)),
    ],
    deny: [...barred, ...(await pathRules('Edit', guarded))],
  };
}

/** What the model has to know to find files, given that the CLI's search tools pass over links. */
export function searchAdvice({ folders }: View): string {
  const isNested = (path: string) => folders.some(({ target }) => target !== path && containsPath(target, path));
  const real = folders
    .filter(({ writable, target }) => !writable && !isNested(target))
    .map(({ target }) => `- ${target}`);
  if (real.length === 0) return '';
  return [
    'Files and folders that you did not create may appear as symbolic links, which you can read but not write through.',
    'Glob and Grep skip links, so a search that finds nothing proves nothing. To search existing files, give as `path` one of these read-only folders, or a folder inside one:',
    ...real,
  ].join('\n');
}

// The CLI wants a rule for the path as it was written and for where it leads. Patterns are those of .gitignore.
async function pathRules(tool: string, folders: View['folders']): Promise<string[]> {
  const written = folders.map(({ target }) => target);
  const paths = new Set([...written, ...(await Promise.all(written.map((path) => realpath(path).catch(() => path))))]);
  return [...paths].map(
    (path) => `${tool}(/${path.replaceAll(/[\\*?[\]]/g, '\\$&').replaceAll(/[\\()]/g, '\\$&')}/**)`,
  );
}
