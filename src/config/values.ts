import { parseDocument, visit } from 'yaml';
import { z } from 'zod';
import { SetupError } from '../core/setup-error.ts';

/** Parses YAML. A number that would not print as it was written, such as a Discord id, stays text. */
export function parseYaml(source: string, label: string): unknown {
  const document = parseDocument(source, { merge: true, logLevel: 'error' });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'number' && (String(node.value) !== node.source || node.value > 2 ** 53)) {
        node.value = node.source;
      }
    },
  });
  try {
    if (document.errors[0]) throw document.errors[0];
    return document.toJS();
  } catch (error) {
    // The rest of the message quotes the file, which may hold a secret.
    const cause = (error instanceof Error ? error.message : String(error)).replace(/:?\n.*/s, '');
    throw new SetupError(
      `${label}: is not valid YAML: ${cause}. Indent with plain spaces, and quote a value that holds ": " or starts with a symbol.`,
    );
  }
}

/** A mapping without the keys that were left empty, which count as unset. */
export function withoutEmpty(value: unknown): unknown {
  if (typeof value !== 'object' || Array.isArray(value)) return value ?? {};
  return Object.fromEntries(Object.entries(value ?? {}).filter(([, item]) => item !== null && item !== ''));
}

/** Text, though YAML may have taken it for a number. */
export const text = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z
    .string('must be text. Put it in quotes.')
    .trim()
    .min(1, 'is empty. Fill it in or remove it.')
    .refine((value) => !/^[“”‘’].*[“”‘’]$/.test(value), 'is in curly quotes. Use straight ones (") or none.'),
);

/** True or false, in any of the usual spellings. */
export const flag = z.preprocess((value) => String(value).trim(), z.stringbool({ error: 'must be true or false.' }));

/** A list, of which a single item may be written bare. */
export const list = <T>(item: z.ZodType<T>) =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));

/** One of a few words, in any case. */
export const oneOf = <const T extends string>(...words: T[]) =>
  text.transform((value) => value.toLowerCase()).pipe(z.enum(words, `must be ${words.join(' or ')}.`));

/** The id of a Discord channel or user. */
export const discordId = text.refine(
  (value) => /^\d{1,20}$/.test(value),
  'must be a Discord id, digits only. Turn on Developer Mode in Discord, then right-click and choose Copy ID.',
);
