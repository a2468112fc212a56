import { isUtf8 } from 'node:buffer';
import { setImmediate } from 'node:timers/promises';

const MARK = '[secret]';

/** A known secret that was cut short is still removed, if this much of it is left. */
const TELLING = 12;

/** A key starts a word, or follows an escape such as JSON's `\n` or an address's `%3D`. */
const starting = (prefix: string, word = 'A-Za-z0-9') =>
  String.raw`${prefix}(?<=(?:^|[^${word}]|\\[nrt]|%[0-9A-F]{2})${prefix})`;

/** One character of a key. Markdown escapes put a backslash before some. */
const BODY = String.raw`(?:[\w-]|\\[_-])`;

// Each pattern begins with plain text, and only then looks behind, which lets the search skip ahead.
const SHAPES = [
  String.raw`-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[\w+/=\s\\,:]|-(?!-)){0,16000}(?:-----END [A-Z ]{0,50}-----)?`,
  String.raw`${starting('sk')}\\?-(?:(?:ant|proj|or|svcacct|admin)\\?-${BODY}{8,4000}|[A-Za-z0-9]{20,})`,
  String.raw`${starting('[sr]k')}\\?_(?:live|test)\\?_[A-Za-z0-9]{12,}`,
  String.raw`${starting('(?:gh[pousr]|npm|hf)')}\\?_[A-Za-z0-9]{20,}`,
  String.raw`${starting(String.raw`(?:github\\?_pat\\?_|glpat\\?-|AIza|ya29\\?\.)`)}${BODY}{20,4000}`,
  String.raw`${starting('xox[abeprs]')}\\?-${BODY}{10,4000}`,
  String.raw`${starting('A[KS]IA')}[A-Z0-9]{16}(?![A-Za-z0-9])`,
  String.raw`${starting('eyJ', String.raw`\w-`)}${BODY}{8,2000}\.eyJ${BODY}{8,8000}\.${BODY}{8,4000}`,
  // A Discord bot token.
  String.raw`${starting('[MNO]', String.raw`\w-`)}${BODY}{22,32}\.${BODY}{6,10}\.${BODY}{27,4000}`,
];

/** Secrets that are known by what comes before them, which stays. */
const LABELLED: [string, string][] = [
  [String.raw`/webhooks/\d{15,22}/`, String.raw`${BODY}{20,4000}`],
  [String.raw`hooks\.slack\.com/services/`, String.raw`[\w/]{20,}`],
  ['Bearer ', String.raw`(?=[\w.~+/\\-]{0,200}\d)(?:${BODY}|[.~+/]){20,8000}=*`],
  // The password in an address. Only ASCII, or chance would find one in a picture now and then.
  [String.raw`://[\w.%+~\\-]{0,64}:`, String.raw`[!#-.0-?A-~]{3,200}(?=@)`],
];

// A backslash at the end belongs to what follows: in a log line, that may be a quotation mark.
const KEYS = [...SHAPES.map((shape) => ['', shape]), ...LABELLED].map(
  ([label, secret]) => new RegExp(String.raw`(${label})${secret}(?<!\\)`, 'g'),
);

/** A pattern for some text as it is, with its signs escaped, or as it would stand in an address. */
const literal = (text: string) =>
  text.replace(/[^A-Za-z0-9]/gu, (sign) => {
    const encoded = Buffer.from(sign).toString('hex').toUpperCase().replace(/../g, '%$&');
    return `(?:\\\\?\\u{${sign.codePointAt(0)?.toString(16)}}|${encoded}${sign === '\n' ? '|\\\\n' : ''})`;
  });

export type Redact = (text: string) => string;

/** The one outbound filter: it removes these values, and the usual shapes of keys. */
export function redactor(secrets: readonly string[]): Redact {
  // The longest first, so that one which begins another does not leave the rest of it.
  const longestFirst = [...new Set(secrets)].sort((a, b) => b.length - a.length);
  const patterns = longestFirst.flatMap((secret) => [
    literal(secret),
    ...(secret.length > TELLING ? [`${literal(secret.slice(0, TELLING))}[^\\s…]{0,${secret.length * 2}}(?=…)`] : []),
  ]);
  const known = patterns.length > 0 ? new RegExp(patterns.join('|'), 'gu') : undefined;
  return (text) => KEYS.reduce((rest, key) => rest.replace(key, `$1${MARK}`), known ? text.replace(known, MARK) : text);
}

const PIECE = 128 * 1024;
/** Longer than any secret. */
const REACH = 17 * 1024;

/** Filters a file a piece at a time, so that the event loop runs in between. No cut falls inside a secret. */
export async function redactBytes(redact: Redact, bytes: Buffer): Promise<Buffer> {
  // Latin-1 maps bytes to characters one to one, so a key is found in text of any ASCII-based encoding.
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  const filtered = (from: number, to: number) => redact(bytes.toString(encoding, Math.max(0, from), to));
  // A cut through a character fails this too.
  const isClean = (cut: number) =>
    filtered(cut - REACH, cut) + filtered(cut, cut + REACH) === filtered(cut - REACH, cut + REACH);

  const pieces: Buffer[] = [];
  for (let from = 0; from < bytes.length;) {
    let cut = from + PIECE;
    for (let tries = 0; cut < bytes.length && !isClean(cut); cut += ++tries < 64 ? 1 : 4099) await setImmediate();
    pieces.push(Buffer.from(filtered(from, cut), encoding));
    from = cut;
    if (from < bytes.length) await setImmediate();
  }
  return Buffer.concat(pieces);
}
