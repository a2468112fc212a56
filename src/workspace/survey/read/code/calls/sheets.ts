import { concat, UNKNOWN } from '../../../text.ts';
import { NOTHING, type Value } from '../values.ts';
import type { Call, Rules } from './call.ts';

function openBook(call: Call): Value {
  const id = call.args[0]?.text ?? call.keywords.values().next().value?.text ?? UNKNOWN;
  call.notes.add({ kind: 'sheet', id });
  return { text: UNKNOWN, book: id };
}

function openTab({ owner, notes }: Call, tab: string | undefined): Value {
  notes.add({ kind: 'sheet', id: owner?.book, tab });
  return NOTHING;
}

/** Notes a request to the Sheets API, which is known by its arguments whatever it is called. */
export function readSheetRequest({ keywords, notes }: Call): void {
  const id = (keywords.get('spreadsheetId') ?? keywords.get('spreadsheet_id'))?.text;
  const range = keywords.get('range')?.text;
  if (id) notes.add({ kind: 'sheet', id, tab: range && concat(range, '!') });
}

/** The calls that open a spreadsheet or one of its tabs. */
export const SHEET_RULES: Rules = [
  ['openById openByUrl open_by_key open_by_url GoogleSpreadsheet', openBook],
  [
    'getSheetByName insertSheet worksheet add_worksheet worksheet_by_title',
    (call) => openTab(call, (call.keywords.get('title') ?? call.args[0])?.text),
  ],
  ['getSheets getActiveSheet get_worksheet get_worksheet_by_id worksheets', (call) => openTab(call, UNKNOWN)],
];
