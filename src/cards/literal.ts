// Nothing here escapes with backslashes or breaks a word: the secret filter reads the finished message, and has to
// find each secret whole.

const LOOK_ALIKES: Record<string, string> = { '`': 'ˋ', '✅': '✓', '❌': '✗', '🔁': '↻', '🧾': '📄' };

/** The filter knows a private key only as one block, which wrapping and quoting would break up. */
const withoutPrivateKeys = (text: string): string =>
  text.replace(/-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----.*?(?:-----END |$)/gs, (key) =>
    key.replace(/[A-Za-z\d/][A-Za-z\d+/=]{15,}/g, '…'),
  );

/** Somebody else's text as one line that is inert inside code. What can't be seen is shown as `�`. */
export function inert(text: string): string {
  // Most are plain paths and ids, and a large plan has thousands.
  if (!/[^\w ,./:-]|-----/.test(text)) return text;
  return withoutPrivateKeys(text.toWellFormed())
    .replace(/[\t-\r\u0085\u2028\u2029]+/g, ' ')
    .replace(/(?!\u200d)[\p{Cc}\p{Cf}]/gu, '\ufffd')
    .replace(/[`✅❌🔁🧾]/gu, (sign) => LOOK_ALIKES[sign] ?? '')
    .replace(/<(?=[@#])/g, '‹')
    .replace(/@(?=everyone|here)/g, '＠');
}

/** The start of a text, cut between words, as half a secret would get past the filter. So is one that came cut. */
export function shorten(text: string, most = Infinity): string {
  if (text.length <= most && !text.endsWith('…')) return text;
  const start = text.slice(0, Math.min(most, text.length) - 1).replace(/[\uD800-\uDBFF]$/, '');
  const words = start.split('').findLastIndex((unit) => unit < '!' || unit > '~') + 1;
  return `${start.slice(0, words || start.lastIndexOf('/') + 1).trimEnd()}…`;
}

/** Somebody else's text in a sentence of the runtime's. */
export const code = (text: string, most = 100): string => `\`${inert(shorten(text.trim(), most)).trim() || '…'}\``;

/** A name as it is when it is only letters and digits, which no Markdown is made of. */
export const name = (text: string): string => (/^\p{L}[\p{L}\p{N} ]{0,31}$/u.test(text) ? text : code(text, 40));

/** A person, by their id on the surface. */
export const person = (id: string): string => (/^\d{1,20}$/.test(id) ? `<@${id}>` : name(id));

/** A text's lines, by every kind of line break. */
export const linesOf = (text: string, most?: number): string[] =>
  withoutPrivateKeys(text.trimEnd()).split(/\r\n|[\n-\r\u0085\u2028\u2029]/, most);
