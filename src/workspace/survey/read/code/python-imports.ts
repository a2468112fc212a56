import type { Notes } from '../notes.ts';

/** Notes the files that a Python `import` statement may load, given its words. Any of them may be a library. */
export function readPythonImport(words: string[], notes: Notes): void {
  const statement = words.join(' ').replace(/ ?\. ?/g, '.');
  const [, from, names = ''] = /^(?:from ?(\S*?) ?)?\bimport ?(.*)/.exec(statement) ?? [];
  const [, dots = '', module = ''] = /^(\.*)(.*)/.exec(from ?? '') ?? [];
  const base = `${'../'.repeat(Math.max(dots.length - 1, 0))}${module.replaceAll('.', '/')}`;
  const note = (path: string, optional: boolean) =>
    notes.add({ kind: 'script', path, endings: ['.py', '/__init__.py'], imported: true, optional });
  if (module) note(base, dots === '');
  for (const part of names.split(',')) {
    const name = /[\p{L}_][\p{L}\p{N}_.]*/u.exec(part)?.[0].replaceAll('.', '/');
    if (name) note(module ? `${base}/${name}` : base + name, true);
  }
}
