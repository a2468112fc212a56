import { z } from 'zod';
import { concat, UNKNOWN, unmarked } from '../../text.ts';
import type { Notes } from '../notes.ts';
import { lineOf, parseSettings } from '../settings.ts';

const Package = z.object({ scripts: z.record(z.string(), z.string()) });

/** Notes the commands that a script of a package.json runs, with those that npm runs before and after it. */
export function readPackage(source: string, task: string, notes: Notes): void {
  const scripts = new Map(Object.entries(Package.safeParse(parseSettings(notes.file, source)).data?.scripts ?? {}));
  for (const name of [`pre${task}`, task, `post${task}`]) {
    const command = scripts.get(name);
    if (command) notes.embed('shell', unmarked(command), lineOf(`"${name}":`, source));
  }
}

const MAX_TARGETS = 200;
const VARIABLE = /^(?:export +)?([\w.]+) *([:?+]{0,2})=(.*)/s;
const RULE = /^([^\t#:=][^#:=]*)::?([^#=;]*)(?:[#;].*)?$/s;
const REFERENCE = /\$(?:\(([^()$]*)\)|\{([^{}$]*)\}|([$@<^*]))/g;

/** `$(patsubst a/%,b/%,…)` and `$(NAME:a/%=b/%)`, with the pattern of what they give. */
const SUBSTITUTION =
  /\$\((?:patsubst [^,]{0,200},([^,]{0,200}),(?:[^()]|\([^()]*\)){0,200}|\w+:[^=]{0,200}=((?:[^()]|\([^()]*\)){0,200}))\)/g;

type Rule = { targets: string[]; needs: string[]; recipe: { command: string; line: number }[] };

const wordsOf = (text: string) => text.match(/\S+/g) ?? [];

/** Fills in make's variables. One that is not set here is left to the shell, and what a function gives is unknown. */
function expand(text: string, valueOf: (name: string) => string | undefined): string {
  const substituted = concat(text).replace(SUBSTITUTION, (_, long?: string, short?: string) =>
    (long ?? short ?? '').replace(/%|^(?!.*%)/, UNKNOWN),
  );
  return concat(
    substituted.replace(REFERENCE, (_, round?: string, curly?: string, sign?: string) => {
      const name = round ?? curly ?? sign ?? '';
      if (name === '$') return name;
      return valueOf(name) ?? (/^\w+$/.test(name) ? `\${${name}}` : UNKNOWN);
    }),
  );
}

function parseMakefile(source: string): { variables: Map<string, string>; rules: Rule[] } {
  const variables = new Map(Object.entries({ MAKE: 'make', CURDIR: '.' }));
  const filled = (text: string) => expand(text, (name) => variables.get(name));
  const rules: Rule[] = [];
  let line = 1;
  for (const statement of source.split(/(?<!\\)\n/)) {
    const text = statement.replaceAll('\\\n', ' ');
    const [, name, kind, value = ''] = VARIABLE.exec(text) ?? [];
    if (text.startsWith('\t')) rules.at(-1)?.recipe.push({ command: text.replace(/^[\s@+-]+/, ''), line });
    else if (name) {
      const earlier = kind === '+' ? `${variables.get(name) ?? ''} ` : '';
      variables.set(name, concat(earlier, filled(value.split('#', 1)[0] ?? '').trim()));
    } else {
      const [, targets, needs = ''] = RULE.exec(filled(text)) ?? [];
      if (targets) rules.push({ targets: wordsOf(targets), needs: wordsOf(needs), recipe: [] });
    }
    line += statement.split('\n').length;
  }
  return { variables, rules };
}

/** What `%` stands for where a pattern matches a target; nothing but the empty text where it is the target. */
function stemOf(pattern: string, target: string): string | undefined {
  const [start = '', end] = pattern.split('%');
  if (end === undefined) return pattern === target ? '' : undefined;
  const matches = target.startsWith(start) && target.endsWith(end);
  return matches ? target.slice(start.length, target.length - end.length) : undefined;
}

/** Notes the commands that make runs for a target, or for its first one, and for all that the target needs. */
export function readMakefile(source: string, task: string, notes: Notes): void {
  const { variables, rules } = parseMakefile(source);
  const first = rules.flatMap(({ targets }) => targets).find((target) => !/^\.\w|%/.test(target));
  const wanted = new Set([task || variables.get('.DEFAULT_GOAL') || first || '']);
  for (const target of wanted.values().take(MAX_TARGETS)) {
    for (const rule of rules) {
      const stem = rule.targets.map((pattern) => stemOf(pattern, target)).find((one) => one !== undefined);
      if (stem === undefined) continue;
      const needs = rule.needs.map((need) => concat(need.replace('%', () => stem)));
      for (const need of needs) wanted.add(need);
      const automatic = new Map(Object.entries({ '@': target, '<': needs[0], '^': needs.join(' '), '*': stem }));
      for (const { command, line } of rule.recipe) {
        if (notes.overflowed) return;
        const valueOf = (name: string) => automatic.get(name) ?? variables.get(name);
        notes.embed('shell', expand(command, valueOf), line);
      }
    }
  }
  notes.overflowed ||= wanted.size > MAX_TARGETS;
}
