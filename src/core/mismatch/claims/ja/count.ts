import { JOB } from '../claim.ts';
import { counter, type Counted } from '../count.ts';
import { items, PATH, re, SLUG } from '../pattern.ts';
import { NOUNS, NUMERAL, PEER, WORKER } from './words.ts';

const TIMER = items(NOUNS.TIMER).join('|');

const COUNTED: Counted = {
  spawn: {
    noun: `(?:${WORKER}|ジョブ|並列)`,
    name: String.raw`(?:[一-龠ァ-ーa-z]{0,10}(?:用の|の)?(?!\d)${WORKER}|${SLUG})`,
  },
  write_files: { noun: 'ファイル', name: PATH },
  message: { noun: WORKER, name: `(?:${PEER}|${JOB}|[一-龠ァ-ー]{1,8}(?:担当|エージェント))` },
  schedule: { noun: `(?:${TIMER}|通知|知らせ)`, name: `[^、と]{0,6}${NUMERAL}時(?:半|${NUMERAL}分)?` },
  cancel: { noun: `(?:${WORKER}|ジョブ|${TIMER})`, name: JOB },
};

const UNIT = '[つ本件個]';
// These count workers without naming them.
const WORKERS = '[体匹]|分割|[人名](?:体制|同時|とも|[にをで]?(?:手分|並|起動|立[てち]|[つ付]け|走ら|出し|投入|呼))|';

/** How many a Japanese clause speaks of. */
export const count = counter(COUNTED, {
  // 3体 or 3つのジョブ; ジョブを3本 or ワーカー×3; 3本並列; 計3本; 3言語それぞれに.
  stated: (noun) => re`(?<![第\d])(\d\d?) ?
      (?:${noun.includes(WORKER) ? WORKERS : ''}(?:[つ本件個人名][ので]?[^、をにはで\d]{0,10})?${noun})(?!目|のうち|中)
    |${noun}[をはも×x]?、?(?:計|合計)?(\d\d?)(?:${UNIT}|[人名]|(?<=[×x]\d))(?!目)
    |(\d\d?)${UNIT}[、をで]?(?:とも|並[列行]|同時)
    |(?:計|合わせて)(\d)(?:${UNIT}|[人名])
    |(?<![第\d])(\d)[^\d]{1,14}(?:それぞれに|1[体人名本]ずつ)`,
  joint: ' ?(?:と|も|、|・|,|および)、? ?',
  value: Number,
});
