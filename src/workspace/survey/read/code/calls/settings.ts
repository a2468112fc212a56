import { hole, UNKNOWN } from '../../../text.ts';
import { operandName, optionName } from '../../notes.ts';
import { environment, memberOf, NOTHING, OPTIONS, PARSED, type Value } from '../values.ts';
import { type Call, first, ownerName, type Rules, texts } from './call.ts';

function get(call: Call): Value | string {
  const { method, owner = NOTHING, args, notes } = call;
  const found = method === 'getenv' ? { text: environment(first(call)) } : memberOf(owner, first(call));
  if (!args[1]) return found.text;
  return owner.sectioned ? memberOf(found, args[1].text) : notes.orElse(found.text, args[1].text);
}

function declareOption({ method, args, keywords, notes }: Call): string {
  const fallback = keywords.get('default') ?? (method === 'option' ? args[2] : undefined);
  const names = texts(args.slice(0, 2)).flatMap((text) => text.match(/(?<![\w<[-])-{0,2}\w[\w-]*/g)?.slice(0, 2) ?? []);
  const main = keywords.get('dest')?.text ?? names.find((name) => name.startsWith('--')) ?? names[0];
  const short = names.find((name) => /^-\w$/.test(name) && name !== main);
  const text = fallback?.text ?? UNKNOWN;
  if (!main) return UNKNOWN;
  const isOperand = method !== 'option' && !names.some((name) => name.startsWith('-'));
  const alias = isOperand ? operandName(notes.file, ++notes.operands) : short && optionName(short);
  notes.bindDefault(optionName(main), alias ? notes.orElse(hole(alias), text) : text);
  return UNKNOWN;
}

/** Node's `parseArgs`, which is given its options as an object. */
function parseArgs({ keywords, notes }: Call): Value {
  for (const [name, option] of keywords.get('options')?.fields ?? []) {
    const [short, text = UNKNOWN] = ['short', 'default'].map((key) => option.fields?.get(key)?.text);
    notes.bindDefault(optionName(name), short ? notes.orElse(hole(optionName(short)), text) : text);
  }
  const positionals = { text: UNKNOWN, members: (index: string) => hole(operandName(notes.file, +index + 1)) };
  return { text: UNKNOWN, fields: new Map(Object.entries({ values: OPTIONS, positionals })) };
}

function loadEnvironment({ args, notes }: Call): Value {
  notes.load(args[0]?.text ?? '.env');
  return PARSED;
}

/** The calls that give what a script is told from outside: its options, its environment and its settings files. */
export const SETTING_RULES: Rules = [
  ['get getenv', get],
  ['add_argument option argument', declareOption],
  ['parse_args opts minimist', () => OPTIONS],
  ['parseArgs', parseArgs],
  ['load_dotenv dotenv_values loadEnvFile', loadEnvironment],
  ['ConfigParser RawConfigParser', () => ({ ...PARSED, sectioned: true })],
  ['safe_load', () => PARSED],
  ['load loads parse', (call) => (/^(json5?|ya?ml|toml(lib|i)?)$/i.test(ownerName(call)) ? PARSED : undefined)],
];
