const MARK = '[secret]';

/** A known secret that was cut short is still removed, if this much of it is left. */
const TELLING = 12;

// Markdown escapes put a backslash before some characters, so a backslash may stand anywhere in a key.
const SHAPES = new RegExp(
  [
    String.raw`-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[\w+/=\s\\,:]{0,16000}(?:-----END [A-Z ]{0,30}PRIVATE KEY-----)?`,
    String.raw`\bsk\\?-(?:ant|proj|or|svcacct|admin)\\?-[\w\\-]{8,}`,
    String.raw`\bsk\\?-[A-Za-z0-9]{20,}`,
    String.raw`\b[sr]k\\?_(?:live|test)\\?_[A-Za-z0-9]{12,}`,
    String.raw`\b(?:gh[pousr]|npm|hf)\\?_[A-Za-z0-9]{20,}`,
    String.raw`\b(?:github\\?_pat\\?_|glpat\\?-|AIza|ya29\\?\.)[\w\\-]{20,}`,
    String.raw`\bxox[abeprs]\\?-[\w\\-]{10,}`,
    String.raw`\b(?:AKIA|ASIA)[A-Z0-9]{16}\b`,
    String.raw`(?<![\w\\-])eyJ[\w\\-]{8,2000}\.eyJ[\w\\-]{8,8000}\.[\w\\-]{8,}`,
    // A Discord bot token, and the token in a webhook's address.
    String.raw`(?<![\w\\-])[MNO][\w\\-]{22,32}\.[\w\\-]{6,10}\.[\w\\-]{27,}`,
    String.raw`(?<=/webhooks/\d{15,22}/)[\w\\-]{20,}`,
    String.raw`(?<=hooks\.slack\.com/services/)[\w/]{20,}`,
    String.raw`(?<=\bBearer )(?=[\w.~+/\\-]{0,200}\d)[\w.~+/\\-]{20,}=*`,
    // The password in an address.
    String.raw`(?<=://[^\s/:@]{0,64}:)[^\s/@]{3,200}(?=@)`,
  ].join('|'),
  'g',
);

const literal = (text: string) =>
  text.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\\\?\\u{${sign.codePointAt(0)?.toString(16)}}`);

export type Redact = (text: string) => string;

/** The one outbound filter: it removes these values, and the usual shapes of keys. */
export function redactor(secrets: readonly string[]): Redact {
  const patterns = secrets.flatMap((secret) => [
    literal(secret),
    ...(secret.length > TELLING ? [`${literal(secret.slice(0, TELLING))}[^\\s…]{0,${secret.length * 2}}(?=…)`] : []),
  ]);
  const known = patterns.length > 0 ? new RegExp(patterns.join('|'), 'gu') : undefined;
  return (text) => (known ? text.replace(known, MARK) : text).replace(SHAPES, MARK);
}
