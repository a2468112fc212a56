/** The kinds of action that prose can claim. */
export const CLAIM_KINDS = ['spawn', 'write_files', 'message', 'schedule', 'cancel'] as const;
export type ClaimKind = (typeof CLAIM_KINDS)[number];

/** What the runtime has on record, against which reports of earlier deeds are checked. */
export type Known = {
  jobs: readonly { id: string; state: 'running' | 'done' | 'failed' | 'stopped'; task?: string }[];
  files?: readonly string[];
  schedules?: readonly { id: string; task?: string }[];
  messaged?: readonly string[];
  agents?: readonly string[];
};

/** A sentence that claims a kind of action which nothing backs. */
export type Mismatch = { kind: ClaimKind; sentence: string };

const CLAIMS: Record<ClaimKind, RegExp> = {
  spawn:
    /\b(?:I'll|I'm|let me|I've) (?:spawn|launch|dispatch)|^(?:spawning|launching)|(?:spawn|起動)し(?:ます|ました)(?!か)/i,
  write_files: /\b(?:I'll|I'm|let me|I've) (?:sav|writ|append)|(?:保存|追記|記録)し(?:ます|ました)(?!か)/i,
  message: /\b(?:I'll|I'm|I've) (?:escalat|notif)|エスカレーションし(?:ます|ました)(?!か)/i,
  schedule: /\b(?:I'll|I'm|I've) (?:remind|schedul)|(?:リマインド|予約)し(?:ます|ました)(?!か)/i,
  cancel: /\b(?:I'll|I'm|I've) (?:cancel|stop)|(?:キャンセル|停止|中止)し(?:ます|ました)(?!か)/i,
};

/** Finds what the prose claims and neither the actions nor the record back, at most once per kind. */
export function findMismatches(prose: string, actions: Readonly<Record<string, unknown>>, known: Known): Mismatch[] {
  const sentences = prose.split(/(?<=[。\n]|[.!?] )/).map((sentence) => sentence.trim());
  const has = (name: string) => Array.isArray(actions[name]) && actions[name].length > 0;
  return CLAIM_KINDS.flatMap((kind) => {
    if (has(kind) || (kind === 'write_files' && has('append_files'))) return [];
    const sentence = sentences.find(
      (text) => CLAIMS[kind].test(text) && !(kind === 'spawn' && known.jobs.some((job) => text.includes(job.id))),
    );
    return sentence === undefined ? [] : [{ kind, sentence }];
  });
}
