import { z } from 'zod';
import { checked, noting } from '../../config/faults.ts';
import { slipFor } from '../../config/spelling.ts';
import { discordId, flag, list, oneOf, parseYaml, text, withoutEmpty } from '../../config/values.ts';
import { SetupError } from '../../core/setup-error.ts';

/** A list in which one entry may hold several items, each of which matches the pattern. */
const listOf = (item: RegExp) =>
  list(text).transform((entries) =>
    entries.flatMap((entry) => entry.match(item) ?? []).flatMap((found) => found.trim() || []),
  );

const commaList = listOf(/(?:\([^()]*\)|[^,、，])+/g);
// Spaces part tools too. Brackets hold a tool's rule, which stays whole, as in `Bash(git add:*, git diff:*)`.
const toolList = listOf(/(?: ?\((?:[^()]|\([^()]*\))*\)?|[^,、，\s])+/g);

const shape = {
  name: text.refine((name) => /^.{1,80}$/u.test(name), 'must be one line of at most 80 characters.').optional(),
  description: z.string('must be text. Put it in quotes.').trim().default(''),
  role: oneOf('brain', 'overseer', 'worker').default('worker'),
  backend: oneOf('claude', 'codex', 'command').default('claude'),
  model: text.optional(),
  tools: toolList.optional(),
  disallowedTools: toolList.optional(),
  channel: discordId.optional(),
  avatar: text.optional(),
  writes: commaList.optional(),
  scans: commaList.optional(),
  resources: commaList.optional(),
  network: flag.optional(),
};
const KEYS = Object.keys(shape);
const CLAUDE_CODE_KEY =
  /^(color|permissionMode|skills|hooks|mcpServers|maxTurns|memory|background|effort|isolation|initialPrompt)$/;
const PROGRAM_KEY = /^(command|ports|api)$/;

const frontMatter = z.preprocess(
  (value, context) => {
    const fields = withoutEmpty(value);
    for (const key of typeof fields === 'object' ? Object.keys(fields ?? {}) : []) {
      const meant = KEYS.includes(key) ? undefined : slipFor(key, KEYS);
      if (meant) context.addIssue({ code: 'custom', message: `has no key "${key}". Did you mean "${meant}"?` });
    }
    return fields;
  },
  z.object(shape, 'needs each line of its front matter written as "key: value", with a space after the colon.'),
);

/** Splits a soul into its checked front matter and its text, which starts on `line`. */
export function parseSoulFile(source: string, label: string) {
  const lines = source.split('\n');
  const isRule = (line: string) => /^-{3,}$/.test(line.trimEnd());
  const open = lines.findIndex((line) => line.trim() !== '');
  const close = lines.findIndex((line, index) => index > open && isRule(line));
  const head = lines.slice(open + 1, close === -1 ? undefined : close);
  // A plain SOUL.md may open with a horizontal rule, followed by prose.
  const first = head.find((line) => !/^\s*(#|$)/.test(line));
  const keyed = first === undefined ? close !== -1 : /^\s*["']?[\w-]+["']?\s*[:：]/.test(first);
  const hasHead = isRule(lines[open] ?? '') && keyed;
  if (hasHead && close === -1)
    throw new SetupError(`${label}: its front matter never ends. Close it with a line of ---.`);
  // The blank lines make YAML count lines as the file does.
  const fields = hasHead ? parseHead([...Array<string>(open + 1).fill(''), ...head], label) : {};
  const start = lines.findIndex((line, index) => (!hasHead || index > close) && line.trim() !== '');
  const body = start === -1 ? '' : lines.slice(start).join('\n').trimEnd();
  return {
    fields: checked(frontMatter, fields, label),
    head: fields,
    text: body,
    line: start === -1 ? lines.length : start + 1,
  };
}

/** Claude Code takes a description as it stands, colons, examples and all, where strict YAML would not. */
function parseHead(lines: string[], label: string): unknown {
  const strict = noting([], () => parseYaml(lines.join('\n'), label));
  const start = lines.findIndex((line) => line.startsWith('description:'));
  if (start === -1) return strict ?? parseYaml(lines.join('\n'), label);
  if (z.object({ description: z.string().nullable() }).safeParse(strict).success) return strict;
  const next = lines.findIndex((line, index) => {
    const key = index > start ? /^([\w-]+)\s*:/.exec(line)?.[1] : undefined;
    return (
      key !== undefined && (CLAUDE_CODE_KEY.test(key) || PROGRAM_KEY.test(key) || slipFor(key, KEYS) !== undefined)
    );
  });
  const length = (next === -1 ? lines.length : next) - start;
  const description = lines
    .slice(start, start + length)
    .join('\n')
    .slice('description:'.length);
  const quoted = `description: ${JSON.stringify(description)}${'\n'.repeat(length - 1)}`;
  return parseYaml(lines.toSpliced(start, length, quoted).join('\n'), label);
}
