import type { Notes } from '../../notes.ts';
import { readCommand } from '../../shell/commands.ts';
import { MODULE, NOTHING, PARSED, type Value } from '../values.ts';
import { type Call, first, ownerName, type Rules, texts } from './call.ts';

const PROCESS_MODULE = /^(subprocess|sp|os|child_?process|cp|Bun|shell|)$/i;
const JS_ENDINGS = ['', '.ts', '.js', '.mjs', '.cjs', '.mts', '.tsx', '.jsx', '/index.ts', '/index.js'];

function launch(call: Call): string | undefined {
  const { method, args, keywords, notes } = call;
  if (call.owner !== MODULE && !PROCESS_MODULE.test(ownerName(call))) return undefined;
  const [command = keywords.get('args') ?? NOTHING, rest] = args;
  const outer = notes.cwd;
  const cwd = keywords.get('cwd');
  if (cwd) notes.changeFolder(cwd.text);
  const words = command.items ?? (rest?.items && !rest.fields?.size ? [command, ...rest.items] : undefined);
  if (method === 'fork' || method === 'execaNode') readCommand(['node', ...texts(words ?? [command])], notes);
  else if (words) readCommand(texts(words.slice(0, 100)), notes);
  else notes.embed('shell', command.text);
  notes.cwd = outer;
  return undefined;
}

/** Notes the import of a JavaScript module or a settings file, unless it is a package. */
export function importModule(specifier: string, notes: Notes): Value {
  if (/^dotenv(\/config)?$/.test(specifier)) notes.load('.env');
  if (specifier.endsWith('.json')) {
    notes.add({ kind: 'script', path: specifier, format: 'settings', imported: true, optional: true });
    return PARSED;
  }
  if (/^(\.\.?(\/|$)|\uFDD2)/.test(specifier) && !/\.(css|node|wasm|svg|png)$/.test(specifier)) {
    // TypeScript files are imported under the name that they are compiled to.
    const [, path = specifier, ending, variant] = /^(.*)(\.([cm]?)js)$/s.exec(specifier) ?? [];
    notes.add({
      kind: 'script',
      path,
      endings: ending ? [ending, `.${variant}ts`, '.tsx'] : JS_ENDINGS,
      imported: true,
    });
  }
  return MODULE;
}

/** The calls that import or run other scripts. */
export const SCRIPT_RULES: Rules = [
  ['require import', (call) => importModule(first(call), call.notes)],
  [
    'run call check_call check_output Popen system popen exec execSync execFile execFileSync spawn spawnSync fork execa execaSync execaNode $',
    launch,
  ],
  ['run_path', (call) => call.notes.add({ kind: 'script', path: first(call) })],
];
