/** Anything shorter would be blanked out of ordinary words. */
const MIN_LENGTH = 6;
const SECRET_NAME = /key|token|secret|pass|pwd|auth|credential|cookie|webhook|header/i;
const SETTING = /^(\d{1,7}|true|false)$/i;
const WORDS_OR_PATH = /^([a-z][a-z ./_-]{0,19}|[a-z]+(-[a-z]+)+-\d|~?(\/[\w .-]{1,19})+\/?)$/;

/** Whether text has a long run of letters and digits, as generated keys do. */
const hasOpaqueRun = (value: string) => (value.match(/[a-z\d]{16,}/gi) ?? []).some((run) => /\d|[a-z][A-Z]/.test(run));

/** The secrets in an address: its password, and keys in its user, path or query. */
export function secretsInUrl(value: string): string[] {
  const url = URL.parse(value);
  if (!url) return [];
  const written = /^[^/]*\/\/[^:/]*:([^/]*)@/.exec(value)?.[1] ?? '';
  const decoded = new URLSearchParams(`p=${written.replace(/[+&]/g, encodeURIComponent)}`).get('p') ?? '';
  const query = [...url.searchParams].filter(([name, item]) => SECRET_NAME.test(name) || hasOpaqueRun(item));
  const parts = [url.username, ...url.pathname.split('/')].filter(hasOpaqueRun);
  return [written, decoded, ...query.map(([, item]) => item), ...parts].filter((item) => item.length >= MIN_LENGTH);
}

/** The secrets in a variable or header. One that is `guarded`, kept for a resource's holder, is secret unless plain. */
export function secretsIn(name: string, value: string, guarded: boolean): string[] {
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(value) && URL.canParse(value)) {
    return [...secretsInUrl(value), ...(/webhook|secret/i.test(name) ? [value] : [])];
  }
  if (value.length < MIN_LENGTH || SETTING.test(value)) return [];
  if (!SECRET_NAME.test(name) && !hasOpaqueRun(value) && (!guarded || WORDS_OR_PATH.test(value))) return [];
  const credential = /(?:^(?:Bearer|Basic|Bot|Token)|:) (\S{6,})$/i.exec(value)?.[1];
  return credential ? [value, credential] : [value];
}

/** The secrets among Banto's own variables and the agents'. Ids and paths are none, whatever they look like. */
export const ownSecrets = (env: Record<string, string>): string[] =>
  Object.entries(env)
    .filter(([key]) => /^(DISCORD|BANTO|AGENT)_/.test(key) && !/_(IDS?|WORKSPACE|CLAUDE|CODEX|CA)$/.test(key))
    .flatMap(([key, value]) => secretsIn(key, value, false));
