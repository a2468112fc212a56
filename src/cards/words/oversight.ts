import { some } from './common.ts';

const en = {
  corrected: (agent: string, claims: string) =>
    `A draft by ${agent} spoke of ${claims} with no action behind it. It was held back, and the reply was corrected.`,
  alert: (agent: string, claims: string) => `${agent} spoke of ${claims}, but did not do it. Ask again?`,
  said: 'said',
  did: 'did',
  alertLegend: { yes: 'ask again, for what is missing only', no: 'dismiss' },
  exchange: (from: string, to: string) => `${from} is talking to ${to} in this thread.`,
  incident: (about: string) => `The overseer is looking into trouble with ${about}.`,
  trouble: {
    unbacked: 'said, and not done',
    corrections: 'corrected repeatedly',
    unreadable: 'unreadable reply',
    'turn-failed': 'could not answer',
    'job-failed': 'failed',
    stall: 'stalled',
  },
  goOnTalking: (agent: string, turns: number) =>
    `Let the agents go on talking? The exchange with ${agent} is paused after ${some(turns, 'turn')}.`,
  goOnAlone: (agent: string, turns: number) =>
    `Let ${agent} go on? It is paused after ${some(turns, 'turn')} on one request.`,
  goOnLegend: (turns: number) => ({ yes: `allow ${turns} more`, no: 'end it here' }),
  patch: (agents: string, patch: string) => `Patch the soul of ${agents}? (${patch})`,
  patchWhy: (why: string) => `The overseer’s reason: ${why}`,
  patchLegend: { yes: 'apply it, and replay the turns that failed', no: 'change nothing' },
  notPatched: (patch: string) => `${patch} could not be applied. No soul was changed.`,
  patched: (patch: string, agents: string, undo: string) => `Applied ${patch} to ${agents}. ${undo} takes it back.`,
  replaying: (turns: number) =>
    `Replaying ${some(turns, 'failed turn')} with the old soul and the patched one. None of their actions will run.`,
  nothingToReplay: 'There are no failed turns to replay.',
  replayed: (patch: string, turns: number, before: number, after: number) =>
    `Replayed ${some(turns, 'failed turn')} for ${patch}: ${before}/${turns} pass with the old soul, **${after}/${turns}** with the patched one.`,
  notReplayed: (count: number) => `${some(count, 'replay')} could not be run, so the true numbers may be higher.`,
  unpatched: (patch: string, agents: string) => `${patch} is undone for ${agents}.`,
  soulsLeft: (agents: string) => `Changed since, and left alone: ${agents}`,
};

const ja: typeof en = {
  corrected: (agent, claims) =>
    `${agent} の下書きに、実行を伴わない「${claims}」の記述がありました。投稿前に差し戻し、訂正済みです。`,
  alert: (agent, claims) => `${agent} が述べた「${claims}」は実行されていません。もう一度依頼しますか？`,
  said: '発言',
  did: '実際の動作',
  alertLegend: { yes: '足りない分だけ依頼し直す', no: 'このままにする' },
  exchange: (from, to) => `${from} と ${to} のやり取りです。内容はスレッドでご覧いただけます。`,
  incident: (about) => `統括が ${about} の問題を調べています。`,
  trouble: {
    unbacked: '発言と動作の食い違い',
    corrections: '訂正が続いています',
    unreadable: '返答を読み取れません',
    'turn-failed': '返答に失敗',
    'job-failed': '失敗',
    stall: '応答なし',
  },
  goOnTalking: (agent, turns) =>
    `エージェント同士のやり取りを続けますか？${agent} との会話が${turns}ターンに達したため、一時停止しています。`,
  goOnAlone: (agent, turns) =>
    `${agent} に作業を続けさせますか？1つの依頼で${turns}ターンに達したため、一時停止しています。`,
  goOnLegend: (turns) => ({ yes: `あと${turns}ターン続ける`, no: 'ここで終える' }),
  patch: (agents, patch) => `${agents} のソウルを修正しますか？（${patch}）`,
  patchWhy: (why) => `統括の説明：${why}`,
  patchLegend: { yes: '適用し、失敗したターンで再テストする', no: '見送る' },
  notPatched: (patch) => `${patch} は適用できませんでした。ソウルは変更していません。`,
  patched: (patch, agents, undo) => `${patch} を ${agents} に適用しました。${undo} で元に戻せます。`,
  replaying: (turns) => `失敗した${turns}ターンを、修正前と修正後のソウルで再テストします。アクションは実行しません。`,
  nothingToReplay: '再テストの対象になるターンはありません。',
  replayed: (patch, turns, before, after) =>
    `${patch} の再テスト結果です。失敗していた${turns}ターンのうち、合格は修正前 ${before}/${turns}、修正後 **${after}/${turns}** でした。`,
  notReplayed: (count) => `${count}件は再テストできなかったため、実際の合格数はこれより多い可能性があります。`,
  unpatched: (patch, agents) => `${agents} のソウルを、${patch} の適用前に戻しました。`,
  soulsLeft: (agents) => `その後に変更されているため、そのままにしました：${agents}`,
};

export const oversight = { en, ja };
