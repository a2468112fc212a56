import type { Claim, ClaimKind, Deed, Said } from './claim.ts';
import { count as countEnglish } from './en/count.ts';
import { count as countJapanese } from './ja/count.ts';
import { PATH, PATHS, re, SLUG } from './pattern.ts';

const COUNT = { en: countEnglish, ja: countJapanese };
// "Files saved:" claims each path under it.
const LISTED: Partial<Record<ClaimKind, RegExp>> = { write_files: re`^${PATH}`, spawn: re`^${SLUG}` };

const RESTART = re`\bre-?(?:spawn|launch|dispatch|submit|queu|kick|start|r[au]n|tr[yi]|viv)|\b(?:again|afresh|anew)\b
  |再(?:起動|実行|投入|開|spawn|試行|スタート)|リ(?:トライ|スタート)|[しりせてげけ]直[しす]|もう[一1][度回]|再度
  |\b(?:another (?:go|try|shot|crack)|second (?:attempt|try|run)|bounced)\b|もっかい|もういっぺん|[2二][回度]目`;
const EDIT = re`^(?!.*(?:${PATH}|file|memory|note|list|ファイル|メモ|ノート|リスト|帳))
  .*(?:\b(?:fix|implement|refactor|updat|add|creat|writ|chang|edit|appl|remov|replac)|修正|実装|変更|作成|追加|更新|直)`;
const INSTRUCT = re`\b(?:ask|hand|assign|delegat|instruct|task)(?:e|ed|ing)? |\b(?:have|having|had|get|getting) (?:the|¶|¤)
  |頼|任せ|願い|指示|もら|させ(?!ていただ)`;

/** Takes a clause as a claim of this kind. */
export function claimOf(said: Said, kind: ClaimKind): Claim {
  const listed = said.listed.filter((item) => LISTED[kind]?.test(item)).length;
  return { ...said, kind, deed: deedOf(said, kind), count: Math.max(listed, COUNT[said.language](kind, said.clause)) };
}

function deedOf({ clause, tense, isFollowUp }: Said, kind: ClaimKind): Deed {
  if (kind === 'spawn' && RESTART.test(clause)) return 'restart';
  if (kind === 'write_files' && (tense === 'future' || tense === 'ongoing') && EDIT.test(clause)) return 'edit';
  if (kind === 'message' && INSTRUCT.test(clause)) return 'instruct';
  return kind === 'schedule' && isFollowUp ? 'follow_up' : kind;
}

/** Counts each claim together with the earlier ones that must be other deeds than itself. */
export function addUp(claims: Claim[]): Claim[] {
  const paths = new Set<string>();
  const latest = new Map<ClaimKind, { place: Claim['place']; before: number; total: number }>();
  return claims.map((claim) => {
    const { kind, place } = claim;
    // Several things may go into one file, so writes add up by the paths that they are said to have gone to.
    if (kind === 'write_files') {
      const path = claim.tense === 'past' && claim.dated !== 'earlier' && claim.clause.match(PATHS)?.at(-1);
      return path ? { ...claim, count: Math.max(claim.count, paths.add(path.replace(/.*\/(?=.)/, '')).size) } : claim;
    }
    // Each item of a list is a deed of its own, whereas running prose often says one thing twice.
    const last = latest.get(kind);
    const isSameList = place && last?.place?.list === place.list;
    const before = isSameList ? (last.place?.item === place.item ? last.before : last.total) : 0;
    latest.set(kind, { place, before, total: before + claim.count });
    return { ...claim, count: before + claim.count };
  });
}
