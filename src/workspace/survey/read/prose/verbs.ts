// Each pattern is tried on a short stretch of a sentence: the words before a path, or those after it.

const ASKED = String.raw`(?:^|[,:;(]|\b(?:and|but|so|then|instead|please|also|now|just|only|always|finally|first|to|should|must|will|can|you))[\s\d.)*-]*`;
const NOUN = String.raw`(?:(?:an?|the|one|new|single|shared|existing|output|[a-z]+(?= (?:file|script))|file|script|folder|directory|path|called|named)[ :]+){0,6}`;
const WORDS = String.raw`(?:(?!\b(?:and|then|but|read|according|refer|reply|response|answer|on(?= to)|similar|compared?|next|links?|related|addition|saved|stored|written|found|listed|described|exported)\b)[^;]){0,100}`;
const OBJECT = String.raw`(?:(?!\b(?:and|then|of|from|about|on|for|using|like|with|that|which|\w+ed)\b)[^;]){0,60}`;
const SAVE = 'write|save|store|export|output|append|put|place|dump|log|record|copy|move|render|download|add';

const english = (pattern: string) => new RegExp(`${pattern}[ :*'‘]*$`, 'i');
const BEFORE = [
  english(String.raw`${ASKED}(?:${SAVE})\b${WORDS}\b(?:to|into|under)[ :]+${NOUN}`),
  english(String.raw`${ASKED}(?:summari[sz]e|convert|merge|combine|compile|collect|translate)\b${WORDS}\binto ${NOUN}`),
  english(String.raw`${ASKED}(?:save|store|export|output|write)\b${WORDS}\bas ${NOUN}`),
  english(String.raw`${ASKED}(?:save|store|put|place)\b${WORDS}\b(?:in|inside|at) ${NOUN}`),
  english(
    String.raw`${ASKED}(?:write|record|create|generate|produce|build|draft)\b${OBJECT}\b(?:in|inside|at|under|as|called|named) ${NOUN}`,
  ),
  english(String.raw`${ASKED}(?:write|create|generate|produce|save|output|overwrite) ${NOUN}`),
  english(String.raw`\bbe (?:written|saved|stored|exported|appended|put|placed) (?:to|into|in|under|as|at) ${NOUN}`),
  english(
    String.raw`\b(?:results?|outputs?|reports?|drafts?) (?:should |must )?go(?:es)? (?:to|into|in|under) ${NOUN}`,
  ),
  english(String.raw`^[\s*#-]*(?:output|destination|deliverable)s?(?: (?:file|folder|directory|path))?\**:`),
  /(?:保存先|出力先|書き出し先|書き込み先|格納先|納品先|出力ファイル名?|^[\s・*#【■-]*(?:出力|成果物|納品物))\**\s*[はを:：】][\s、]*$/,
  /\b(?:save|write|export|convert|translate|summari[sz]e|output)\b[^;]{0,100}(?:->|→) ?$/i,
];
const FORBIDDEN = /(?:\b(?:not|never|avoid|without|cannot|no need)\b|n['’]t\b)(?:(?!\b(?:but|instead)\b)[^;,—])*$/i;

const PLACE = String.raw`^[\s*]*(?:という)?(?:ファイル|フォルダー?|ディレクトリ|スクリプト)?(?:の下|の中|の末尾|配下|以下|直下|内)?`;
const DONE_OR_FORBIDDEN = String.raw`(?!され|済|し?た|んだ|[しんい]?[てで](?:ある|あり|あっ|い[るま]|おいた|は)|[しせまかさら]?(?:ない|ず|ません)|す?る(?:な|こと[はを]?禁)|[しみき]?は?(?:禁止|不要|しない))`;
const AFTER = [
  String.raw`(?:[にへ]|として|という名前で|の名前で)(?!ある|あっ|つい|関|基づ|従|沿|よ[るっれ]|対|は)(?:(?![てで]、|[しっい]て|んで|読|参照|され|[にへ])[^。./]){0,24}?(?:保存|出力|書き出|書き込|書(?=[いくき])(?!き[出込])|追記|格納|作成|まとめ(?=[てるま])|置(?=[いくき])|入れ(?=[てるま])|エクスポート|記録|コピー|生成|上書き)`,
  String.raw`を[\s、]*(?:新しく|新規に?|新たに)?(?:作成|生成|作(?=[っるり])|出力|書(?=[いくき])|上書き|実装)`,
].map((pattern) => new RegExp(PLACE + pattern + DONE_OR_FORBIDDEN));

/** Whether the words on either side of a path clearly say to write or save there. */
export function saysToWrite(before: string, after: string): boolean {
  // The Japanese patterns are slow to compile, and an English prompt never needs them.
  if (/[にへとをで]/.test(after) && AFTER.some((pattern) => pattern.test(after))) return true;
  // 「…を要約し、out/a.md へ。」 leaves its verb out.
  if (/^\s*へ\s*$/.test(after) && /し[、て]\s*$/.test(before)) return true;
  return BEFORE.some((pattern) => pattern.test(before)) && !FORBIDDEN.test(before);
}

/** Whether the words between a written path and the next carry the verb on: "to a.md, and the notes to b.md". */
export const carriesOn = (between: string): boolean =>
  /^,? (?:and )?(?:the|your|its|their|an?|any|each) (?:[\w-]+ ){1,3}(?:to|into|under|as) $/.test(between);

/** Whether the words round a script or a command say to leave it alone. */
export function saysNotToRun(before: string, after: string): boolean {
  const english = /(?:\bnot|\bnever|n['’]t) (?:run|execute|use) (?:(?:[\w`./:-]+ ){1,4}or )?$/i;
  return english.test(before) || /^\s*[はを](?:実行(?:しない|せず|禁止)|使わ(?:ない|ず))/.test(after);
}

/** Whether they say to run it. */
export const saysToRun = (before: string, after: string): boolean =>
  /\b(?:run|execute)(?: the)?(?: script)? $/i.test(before) || /^\s*を(?:実行|動か|走らせ)/.test(after);

/** Whether they speak of a script as one that is yet to be made. */
export function saysToCreate(before: string, after: string): boolean {
  const made =
    /\b(?:write|create|add|make|build|implement|generate|new)\b(?:(?!\b(?:run|runs|running|use|using|with|by|from|for|of|call|calls)\b).){0,60}$/i;
  return made.test(before) || /^(?:(?!実行|使|[でにて]).){0,20}(?:作成|作[っるり]|実装|新規|用意)/.test(after);
}
