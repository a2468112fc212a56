import { hole } from '../../../text.ts';
import { argumentName } from '../../notes.ts';
import { publish, type Value } from '../values.ts';
import type { Call, Rule } from './call.ts';
import { FILE_RULES } from './files.ts';
import { PATH_RULES } from './paths.ts';
import { SCRIPT_RULES } from './scripts.ts';
import { SETTING_RULES } from './settings.ts';
import { readSheetRequest, SHEET_RULES } from './sheets.ts';

/** A name can have several rules, as `exec` runs a command or a statement. The first that gives a result ends it. */
const RULES_FOR = new Map<string, Rule[]>();
for (const [methods, rule] of [...FILE_RULES, ...PATH_RULES, ...SETTING_RULES, ...SCRIPT_RULES, ...SHEET_RULES]) {
  for (const method of methods.split(/\s+/)) RULES_FOR.set(method, [...(RULES_FOR.get(method) ?? []), rule]);
}

/** Names that a script's own methods often share with a library's. */
const COMMON = /^(save|export|run|write|load|read|parse|execute|connect|dump|prepare|add|output)$/;

/** Notes what a call would write, run or open, and gives its result. */
export function readCall(call: Call): Value {
  const { method, args, keywords, notes } = call;
  const rules = RULES_FOR.get(method) ?? [];
  readSheetRequest(call);
  for (const { text, name } of args) if (!name) notes.consider(text);
  if (!call.owner || rules.length === 0 || COMMON.test(method)) {
    for (const [index, arg] of args.entries()) publish(argumentName(method, index + 1), arg, notes, 1);
    for (const [key, { text }] of keywords) notes.bind(argumentName(method, key), text);
  }
  for (const rule of rules) {
    const result = rule(call);
    if (result !== undefined) return typeof result === 'string' ? { text: result } : result;
  }
  return { text: hole(argumentName(method, 'return')) };
}
