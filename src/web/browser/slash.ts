import type { Board } from '../wire.ts';

type Command = Board['commands'][number];

/** A line that is a slash command. `command` is absent when there is none of that name. */
export type Slash = { name: string; command?: Command; options: Record<string, string>; fits: boolean };

export const usageOf = ({ name, options }: Command): string =>
  [`/${name}`, ...options.map((option) => (option.required ? `${option.name}:…` : `[${option.name}:…]`))].join(' ');

/** Reads `/stop job:a` or `/stop a`. Values with no name fill the options in order, and the last takes the rest. */
export function readSlash(line: string, commands: Command[]): Slash | undefined {
  const [, name, rest = ''] = /^\/([a-z-]+)(\s.*)?$/s.exec(line) ?? [];
  if (name === undefined) return undefined;
  const command = commands.find((each) => each.name === name);
  const names = command?.options.map((option) => option.name) ?? [];
  const [bare = '', ...pairs] = names.length > 0 ? rest.split(new RegExp(String.raw`\s(${names.join('|')}):`)) : [rest];
  const options: Slash['options'] = {};
  for (let at = 0; at < pairs.length; at += 2) options[pairs[at] ?? ''] = pairs[at + 1]?.trim() ?? '';
  const values = bare.split(/\s+/).filter(Boolean);
  const free = names.filter((each) => !(each in options));
  for (const each of free)
    if (values.length > 0) options[each] = values.splice(0, each === free.at(-1) ? Infinity : 1).join(' ');
  // An option that is named and left empty is a slip: `/stop job:` must not stop everything.
  const fits =
    values.length === 0 &&
    !Object.values(options).includes('') &&
    (command?.options ?? []).every((option) => !option.required || option.name in options);
  return { name, command, options, fits };
}
