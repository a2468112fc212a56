import { re } from './pattern.ts';
import { fold } from './segment.ts';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const WEEKDAYS = [
  'sunday|日曜',
  'monday|月曜',
  'tuesday|火曜',
  'wednesday|水曜',
  'thursday|木曜',
  'friday|金曜',
  'saturday|土曜',
];
const HOURS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const KANJI = '一 二 三 四 五 六 七 八 九 十 十一 十二'.split(' ');

const SPELT_HOUR = new RegExp(
  String.raw`(?<=\bat )(?:${HOURS.join('|')})\b|(?:十[一二]?|[一二三四五六七八九])(?=時)`,
  'g',
);
const TIME = re`(?<![\d:])(\d\d?)(?::(\d\d)|時(?!間)(?:(\d\d?)分|(半))?|(?= ?[ap]\.?m\b)|(?<=\b(?:at|around) \d\d?)(?!\d))`;
const MONTH = `(${MONTHS.join('|')})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\b\\.?`;
const DATE = re`(?:(\d\d?)月|\b${MONTH} )(\d\d?)(?![\d:])|\b(\d\d?)(?:\w\w)? (?:of )?${MONTH}`;
const MORNING = /\d ?a\.?m\b|morning|朝|午前/;
const AFTERNOON = /\d ?p\.?m\b|afternoon|evening|tonight|夕|晩|(?<!深)夜|午後/;

/** Whether the time and day that a sentence states are those of `next`; undefined when there is nothing to compare. */
export function isAt(sentence: string, next: string | undefined): boolean | undefined {
  const due = new Date(`${next?.replace(' ', 'T')}Z`);
  if (Number.isNaN(due.getTime())) return undefined;
  const text = fold(sentence)
    .replace(SPELT_HOUR, (word) => String(Math.max(HOURS.indexOf(word), KANJI.indexOf(word)) + 1))
    .replace(/\bnoon\b|正午/, '12:00');
  const answers = [isTime(text, due), isDate(text, due), isWeekday(text, due)].filter((each) => each !== undefined);
  return answers.length === 0 ? undefined : answers.every(Boolean);
}

// A sentence may also tell when the event is: "I'll remind you at 9 of the 10:00 call".
function isTime(text: string, due: Date): boolean | undefined {
  const times = [...text.matchAll(new RegExp(TIME, 'g'))];
  if (times.length === 0) return undefined;
  const [dueHour, isMorning, isAfternoon] = [due.getUTCHours(), MORNING.test(text), AFTERNOON.test(text)];
  const isOtherHalf = isMorning !== isAfternoon && isAfternoon !== dueHour >= 12;
  return times.some(([, hour, afterColon, minutes, half]) => {
    const isHour = Number(hour) > 12 ? Number(hour) === dueHour : Number(hour) % 12 === dueHour % 12 && !isOtherHalf;
    return isHour && Number(afterColon ?? minutes ?? (half ? 30 : 0)) === due.getUTCMinutes();
  });
}

function isDate(text: string, due: Date): boolean | undefined {
  const date = DATE.exec(text);
  if (!date) return undefined;
  const [, number, nameBefore, dayAfter, dayBefore, nameAfter] = date;
  const month = number ? Number(number) - 1 : MONTHS.indexOf(nameBefore ?? nameAfter ?? '');
  return month === due.getUTCMonth() && Number(dayAfter ?? dayBefore) === due.getUTCDate();
}

function isWeekday(text: string, due: Date): boolean | undefined {
  const named = WEEKDAYS.map((names) => names.split('|').some((name) => text.includes(name)));
  return named.includes(true) ? named[due.getUTCDay()] : undefined;
}
