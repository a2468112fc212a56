import { unescape } from 'node:querystring';
import type { Finding } from '../../core/plan/scope.ts';
import { valuesIn, type Visit } from './reach.ts';
import type { Clue } from './read/notes.ts';
import { isKnown, UNKNOWN } from './text.ts';

const ADDRESS =
  /spreadsheets\/(?:u\/\d\/)?(?:d\/)?([\w-]{10,})(?![\w\uFDD0-])(?:\/values\/([^?\s/]+?)(?::append|:clear|\?|$))?/;
const RANGE = /^(?:'((?:[^']|'')+)'|([^'!\n]{1,100}))!\$?(?:[A-Z]{1,3}(?![a-z])|\d|\uFDD0)[\w$:\uFDD0\uFDD1]*$/;
const CELLS = /^[A-Z]{1,3}(\d+|\d*:[A-Z]{0,3}\d*)$/;

/** `tab` has holes where it could be any. A `loose` one only looks like a tab, and means nothing without a sheet. */
type Use = { id?: string; tab?: string; loose?: boolean; at: string };

const unquoted = (tab: string) => tab.replace(/^'(.*)'$/s, '$1').replaceAll("''", "'");

/** The tab of a range as the Sheets API takes it: `Tab!A1`, `Tab`, or `A1:B2` on whichever tab is first. */
function tabOfRange(range: string): string {
  const tab = range.split('!', 1)[0] ?? '';
  return CELLS.test(tab) && !/!./.test(range) ? UNKNOWN : unquoted(tab);
}

function usesIn(clue: Clue, values: (text: string) => string[], at: string): Use[] {
  if (clue.kind === 'text') {
    return values(clue.text).flatMap((text): Use[] => {
      const [, id, range] = ADDRESS.exec(text) ?? [];
      if (id) return [{ id, tab: range && tabOfRange(unescape(range)), at }];
      return RANGE.test(text) ? [{ tab: tabOfRange(text), loose: true, at }] : [];
    });
  }
  if (clue.kind !== 'sheet') return [];
  const ids = clue.id === undefined ? [undefined] : values(clue.id).map((id) => ADDRESS.exec(id)?.[1] ?? id);
  const tabs = clue.tab === undefined ? [undefined] : values(clue.tab);
  return ids.flatMap((id) => tabs.map((tab) => ({ id, tab: tab?.endsWith('!') ? tabOfRange(tab) : tab, at })));
}

/** The spreadsheets and tabs that a job's texts name. A tab by itself belongs to the sheet that is named nearest. */
export function findSheets(visits: Visit[]): Finding[] {
  const bySource = visits.map(({ source }) =>
    source.notes.clues.flatMap((clue) =>
      usesIn(clue, (text) => valuesIn(text, source, visits), `${source.label}:${clue.line}`),
    ),
  );
  const firstId = (uses: Use[]) => uses.find(({ id }) => id && isKnown(id))?.id;
  const jobId = firstId(bySource.flat());
  const uses = bySource.flatMap((own) => {
    const paired = new Set(own.flatMap(({ id, tab }) => (id && tab ? [tab] : [])));
    let nearest = firstId(own) ?? jobId;
    return own.flatMap((use) => {
      if (use.id) nearest = use.id;
      return use.loose && (!nearest || paired.has(use.tab ?? '')) ? [] : [{ ...use, id: nearest }];
    });
  });
  const withTab = new Set(uses.flatMap(({ id, tab }) => (tab ? [id] : [])));
  return uses.flatMap(({ id, tab, at }): Finding[] => {
    if (!tab && withTab.has(id)) return [];
    const named = tab && isKnown(tab) ? tab : undefined;
    if (id && isKnown(id)) return [{ kind: 'sheet', sheet: named ? { id, tab: named } : { id }, at }];
    return [{ kind: 'unknown', what: named ? `spreadsheet … / ${named}` : 'spreadsheet …', why: 'computed', at }];
  });
}
