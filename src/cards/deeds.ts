import type { Deed } from '../core/conversation/deed.ts';
import type { ClaimKind } from '../core/mismatch/claims/claim.ts';
import { code } from './literal.ts';
import type { View } from './view.ts';

const RECEIPT = 700;

/** How other people's text goes into a deed's words: safely for a sentence, or as it is for a table. */
type Quoting = { list(texts: string[]): string; why(english: string): string };

export const claimsText = (kinds: ClaimKind[], { words }: View): string =>
  words.common.all([...new Set(kinds)].map((kind) => words.talk.claim[kind]));

function describe(deed: Deed, view: View, quoting: Quoting): string {
  const { deed: words } = view.words.talk;
  switch (deed.did) {
    case 'scheduled':
      return words.scheduled(quoting.list([deed.id]), view.zoned(deed.next, deed.timeZone), deed.recurring);
    case 'refused':
      return words.refused(deed.action) + quoting.why(deed.reason);
    case 'nothing':
      return words.nothing;
    case 'unbacked':
      return words.unbacked(claimsText(deed.kinds, view));
    case 'unreadable':
      return words.unreadable + quoting.why(deed.problem);
    default:
      return words[deed.did](quoting.list('jobs' in deed ? deed.jobs : 'paths' in deed ? deed.paths : deed.ids));
  }
}

/** One deed in full, for a table. */
export const deedCell = (deed: Deed, view: View): string =>
  describe(deed, view, { list: (texts) => texts.join(', '), why: (text) => `: ${text}` });

/** Warnings and new jobs come first, so that a long receipt never loses them. */
const FIRST: Deed['did'][] = ['proposed', 'started', 'unsent', 'unreadable', 'unbacked'];

/** The runtime's one line under an agent's words. */
export function receipt(deeds: Deed[], view: View): string | undefined {
  const quoting: Quoting = {
    list: (texts) => view.list(texts, 300),
    why: (text) => view.words.talk.why(code(text, 160)),
  };
  const shown: string[] = [];
  for (const deed of deeds.toSorted((a, b) => FIRST.indexOf(b.did) - FIRST.indexOf(a.did))) {
    const next = describe(deed, view, quoting);
    if ([...shown, next].join(' · ').length > RECEIPT)
      return view.words.common.andMore(shown.join(' · '), deeds.length - shown.length);
    shown.push(next);
  }
  return shown.join(' · ') || undefined;
}
