import type { ActionName } from '../../core/reply/actions.ts';

const en = {
  /** A reason in a receipt. Reasons are written for the agent, in English, and it explains them in any other language. */
  why: (reason: string) => `: ${reason}`,
  claim: {
    spawn: 'starting a job',
    write_files: 'saving a file',
    message: 'sending a message',
    schedule: 'setting a schedule',
    cancel: 'cancelling',
  },
  deed: {
    started: (jobs: string) => `started ${jobs}`,
    proposed: (jobs: string) => `awaiting approval: ${jobs}`,
    wrote: (paths: string) => `wrote ${paths}`,
    appended: (paths: string) => `appended to ${paths}`,
    read: (paths: string) => `read ${paths}`,
    sent: (paths: string) => `sent ${paths}`,
    unsent: (paths: string) => `⚠️ could not attach ${paths}`,
    'asked-to-replace': (paths: string) => `awaiting approval to replace ${paths}`,
    messaged: (ids: string) => `messaged ${ids}`,
    inspected: (ids: string) => `inspected ${ids}`,
    cancelled: (ids: string) => `cancelled ${ids}`,
    'proposed-patch': (ids: string) => `soul patch awaiting approval: ${ids}`,
    scheduled: (id: string, next: string, recurring: boolean) =>
      `scheduled ${id}${recurring ? ', repeating, next on' : ' for'} ${next}`,
    refused: (action: ActionName) => `refused ${action.replace('_', ' ')}`,
    nothing: 'nothing was done',
    unbacked: (claims: string) => `⚠️ unbacked: this speaks of ${claims}, which was not done`,
    unreadable: '⚠️ its actions could not be read, so nothing was done',
  },
  skipped: (names: string) => `Skipped, so the agent has not seen: ${names}`,
  skippedBecause: {
    unsupported: 'this kind can’t be passed on',
    'too-large': 'too large',
    download: 'download failed; send it again',
    'no-transcriber': 'no transcriber is set',
    transcription: 'transcription failed',
  },
  setTranscriber:
    'For voice notes, set `BANTO_TRANSCRIBE_URL` (an OpenAI-compatible endpoint), `BANTO_TRANSCRIBE_KEY` and `BANTO_TRANSCRIBE_MODEL` in `.env`, then restart Banto.',
  queueFull: (agent: string, waiting: number) =>
    `That message was not taken: ${waiting} are already waiting for ${agent}. Please send it again later.`,
  replace: (agent: string, path: string) => `Let ${agent} replace ${path}?`,
  replaceWhy: 'Somebody else wrote or changed this file. It would become:',
  replaceWithNothing: 'Somebody else wrote or changed this file. **It would become empty.**',
  replaceLegend: { yes: 'replace it, keeping the old version', no: 'leave it' },
  replaced: (path: string, undo: string) => `Replaced ${path}. ${undo} takes that back.`,
  notReplaced: (path: string, why: string) => `${path} was not replaced: ${why}.`,
  changedSince: 'it has changed since the card',
  setAside: (agent: string) => `${agent} could not answer a message. Try again?`,
  setAsideBecause: {
    crashes: 'Banto went down twice while it was being answered, so it was set aside.',
    failed: 'Answering it failed, so it was set aside.',
    hung: 'No answer came in time, so it was set aside.',
  },
  cause: 'cause',
  unanswered: 'the message',
  setAsideLegend: { yes: 'try again', no: 'drop it' },
};

const ACTIONS: Partial<Record<ActionName, string>> = {
  spawn: 'ジョブの開始',
  write_files: 'ファイルの保存',
  append_files: 'ファイルへの追記',
  read_files: 'ファイルの読み込み',
  send_files: 'ファイルの添付',
  message: 'メッセージの送信',
  schedule: '予定の登録',
  cancel: '中止',
  inspect: 'エージェントの調査',
  patch_soul: 'ソウルの修正',
};

const ja: typeof en = {
  why: () => '',
  claim: {
    spawn: 'ジョブの開始',
    write_files: 'ファイルの保存',
    message: 'メッセージの送信',
    schedule: '予定の登録',
    cancel: '中止',
  },
  deed: {
    started: (jobs) => `開始：${jobs}`,
    proposed: (jobs) => `承認待ち：${jobs}`,
    wrote: (paths) => `保存：${paths}`,
    appended: (paths) => `追記：${paths}`,
    read: (paths) => `読み込み：${paths}`,
    sent: (paths) => `添付：${paths}`,
    unsent: (paths) => `⚠️ 添付できず：${paths}`,
    'asked-to-replace': (paths) => `上書きの承認待ち：${paths}`,
    messaged: (ids) => `送信先：${ids}`,
    inspected: (ids) => `調査：${ids}`,
    cancelled: (ids) => `中止：${ids}`,
    'proposed-patch': (ids) => `ソウル修正の承認待ち：${ids}`,
    scheduled: (id, next, recurring) => `予定を登録：${id} ${recurring ? '繰り返し、次回は ' : ''}${next}`,
    refused: (action) => `実行できず：${ACTIONS[action] ?? 'アクション'}`,
    nothing: '何も実行していません',
    unbacked: (claims) => `⚠️ 裏付けなし：本文にある「${claims}」は実行されていません`,
    unreadable: '⚠️ アクションを読み取れず、何も実行していません',
  },
  skipped: (names) => `次のものはエージェントに渡せませんでした：${names}`,
  skippedBecause: {
    unsupported: '対応していない形式です',
    'too-large': 'サイズが大きすぎます',
    download: '取得に失敗。再送してください',
    'no-transcriber': '文字起こしが未設定です',
    transcription: '文字起こしに失敗しました',
  },
  setTranscriber:
    'ボイスメッセージを使うには、`.env` に `BANTO_TRANSCRIBE_URL`（OpenAI 互換のエンドポイント）、`BANTO_TRANSCRIBE_KEY`、`BANTO_TRANSCRIBE_MODEL` を設定して、Banto を再起動してください。',
  queueFull: (agent, waiting) =>
    `${agent} 宛てのメッセージが${waiting}件たまっているため、受け付けられませんでした。しばらくしてから再送してください。`,
  replace: (agent, path) => `${path} を上書きしてよいですか？${agent} からの依頼です。`,
  replaceWhy: 'ほかの人が作成または変更したファイルです。上書き後の内容：',
  replaceWithNothing: 'ほかの人が作成または変更したファイルです。**上書きすると空になります。**',
  replaceLegend: { yes: '上書きする（前の版は保管します）', no: 'そのままにする' },
  replaced: (path, undo) => `${path} を上書きしました。${undo} で元に戻せます。`,
  notReplaced: (path, why) => `${path} は上書きしていません。${why}。`,
  changedSince: 'カードを出したあとに変更されています',
  setAside: (agent) => `${agent} が返答できなかったメッセージがあります。やり直しますか？`,
  setAsideBecause: {
    crashes: '返答の途中で Banto が2回異常終了したため、保留にしました。',
    failed: '返答に失敗したため、保留にしました。',
    hung: '時間内に返答がなかったため、保留にしました。',
  },
  cause: '原因',
  unanswered: '保留中のメッセージ',
  setAsideLegend: { yes: 'やり直す', no: '破棄する' },
};

export const talk = { en, ja };
