import { unescape } from 'node:querystring';
import type { Finding } from '../../core/plan/scope.ts';
import { inSlice } from '../disk/pace.ts';
import { valuesIn, type Visit } from './reach.ts';
import type { Clue } from './read/notes.ts';
import { isKnown, UNKNOWN } from './text.ts';

const ADDRESS =
  /spreadsheets\/(?:u\/\d\/)?(?:d\/)?([\w-]{10,})(?![\w\uFDD0-])(?:\/values\/([^?\s/]+?)(?::append|:clear|\?|$))?/;
const RANGE = /^(?:'((?:[^']|'')+)'|([^'!\n]{1,100}))!\$?(?:[A-Z]{1,3}(?![a-z])|\d|\uFDD0)[\w$:\uFDD0\uFDD1]*$/;
const CELLS = /^[A-Z]{1,3}(\d+|\d*:[A-Z]{0,3}\d*)$/;
const MAX_USES = 2000;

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

/** The uses in each text, and where they became too many, if they did. */
async function gather(visits: Visit[]): Promise<{ texts: { visit: Visit; uses: Use[] }[]; cutAt?: string }> {
  const texts = visits.map((visit) => ({ visit, uses: [] as Use[] }));
  let count = 0;
  for (const { visit, uses } of texts) {
    const { source } = visit;
    for (const clue of source.notes.clues) {
      if (clue.kind !== 'text' && clue.kind !== 'sheet') continue;
      const at = `${source.label}:${clue.line}`;
      const found = await inSlice(() => usesIn(clue, (text) => valuesIn(text, source, visits), at));
      count += found.length;
      if (count > MAX_USES) return { texts, cutAt: at };
      uses.push(...found);
    }
  }
  return { texts };
}

const knownIds = (uses: Use[]) => [...new Set(uses.flatMap(({ id }) => (id && isKnown(id) ? [id] : [])))];

/** Settings that a script loads may serve many scripts, so a sheet in them is not used just for being there. */
const isLoaded = ({ source, depth }: Visit) => source.format === 'settings' && depth > 1;

/** The spreadsheets and tabs that a job's texts name. A tab by itself belongs to the sheet that is named nearest. */
export async function findSheets(visits: Visit[]): Promise<Finding[]> {
  const { texts, cutAt } = await gather(visits);
  const bySource = texts.filter(({ visit }) => !isLoaded(visit)).map(({ uses }) => uses);
  const loaded = knownIds(texts.filter(({ visit }) => isLoaded(visit)).flatMap(({ uses }) => uses));
  const configured = loaded.length === 1 ? loaded[0] : undefined;
  const [jobId] = knownIds(bySource.flat());
  const uses = bySource.flatMap((own) => {
    const paired = new Set(own.flatMap(({ id, tab }) => (id && tab ? [tab] : [])));
    let nearest = knownIds(own)[0] ?? jobId;
    return own.flatMap((use) => {
      if (use.id) nearest = isKnown(use.id) ? use.id : (configured ?? use.id);
      return use.loose && (!nearest || paired.has(use.tab ?? '')) ? [] : [{ ...use, id: nearest ?? configured }];
    });
  });
  const withTab = new Set(uses.flatMap(({ id, tab }) => (tab ? [id] : [])));
  const found = uses.filter(({ id, tab }) => tab || !withTab.has(id)).map(findingOf);
  return cutAt ? [...found, { kind: 'unknown', what: 'spreadsheet …', why: 'too-large', at: cutAt }] : found;
}

function findingOf({ id, tab, at }: Use): Finding {
  const named = tab && isKnown(tab) ? tab : undefined;
  if (id && isKnown(id)) return { kind: 'sheet', sheet: named ? { id, tab: named } : { id }, at };
  return { kind: 'unknown', what: named ? `spreadsheet … / ${named}` : 'spreadsheet …', why: 'computed', at };
}
