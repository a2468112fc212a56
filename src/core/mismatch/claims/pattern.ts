/** Turns a list of patterns, each ended by a comma and white space, into the source of one alternation. */
export function anyOf(list: TemplateStringsArray, ...parts: string[]): string {
  return `(?:${items(String.raw(list, ...parts)).join('|')})`;
}

/** Builds a regular expression from such sources; a line break and its indent are only layout. */
export function re(source: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(source, ...parts).replaceAll(/\n */g, ''));
}

/** Splits a list at each comma that white space follows, which leaves `{0,3}` whole. */
export function items(list: string): string[] {
  return list.trim().split(/,\s+/);
}

/** The extensions by which a word is taken for a file. */
const EXTENSION = anyOf`mdx?, txt, rst, jsonl?, ya?ml, toml, ini, cfg, conf, env, csv, tsv, xlsx?, docx?, pptx?, pdf,
  html?, s?css, [cm]?[jt]sx?, vue, py, ipynb, rb, go, rs, java, kt, swift, php, c, h, cpp, cs, sh, sql, xml, svg, png,
  log, lock, tex, bib, ics, srt, po, tf, nix, proto, example`;

/** A file name, a path, or a file that is known by name alone; the same in every language. */
export const PATH = String.raw`(?<![\w./~-])${anyOf`[\w./~-]{0,80}\.${EXTENSION}, [\w.~-]{2,40}/(?![\w./-]),
  (?![\d/]+\b)(?:[.~]{0,2}|[\w.-]{1,40}/[\w.-]{1,40})/[\w./-]{2,80}, \.[a-z][\w.]{2,20}, readme, changelog, dockerfile,
  makefile`}(?!\w)`;

/** Every path in a text. */
export const PATHS = new RegExp(PATH, 'g');

/** A letter that only Japanese has. */
export const JAPANESE = /[ぁ-ヶ一-龠]/;

/** A word like `fix-login`, which is probably an id. */
export const SLUG = String.raw`(?<![\w./-])[a-z]\w*(?:-\w+)+(?![\w./-])`;
