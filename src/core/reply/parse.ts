import { clip } from '../text.ts';
import { type ActionName, type Actions, actionSchemas, ALLOWED, type Speaker } from './actions.ts';

/** The longest reply that is read, in characters. */
export const LONGEST_REPLY = 1_000_000;

export type Reply = { prose: string; actions: Actions };

/** With a `problem`, `actions` has those that were valid all the same. */
export type Parsed = Reply & { problem?: string };

type Marker = { name: string; start: number; end: number };

// A marker starts a line, perhaps in bold or as a heading. JSON strings hold no line breaks, so none is ever in one.
const MARKER = /^[ \t#*]{0,8}-{3,8} ?(RESPONSE|ACTIONS?|END) ?-{3,8}\*{0,2}/gim;
// Models also run one into the line before it.
const RUN_IN = /-{3}ACTIONS-{3}(?=[ \t]{0,8}(?:\{|\r?\n\s{0,8}[{`]))/;

const MISPLACED =
  'That looks like actions, but there is no ---ACTIONS--- line outside a code block. Use the reply format, unfenced.';

/** In a reply with no format, JSON that starts with an action may be an example or a slip. Only its author knows. */
const looksLikeActions = (prose: string, speaker: Speaker): boolean =>
  new RegExp(String.raw`^[ \t]{0,8}\{\s{0,20}"(${ALLOWED[speaker].join('|')})"\s{0,4}:\s{0,20}\[`, 'm').test(prose);

/** Reads a reply as models really write it. Plain prose means no actions. */
export function parseReply(raw: string, speaker: Speaker): Parsed {
  if (raw.length > LONGEST_REPLY) {
    const problem = `The reply is longer than ${LONGEST_REPLY} characters. Have a job write large files.`;
    return { prose: clip(raw, 2000), actions: {}, problem };
  }
  const inside = unfenced(raw.trim());
  const text = inside.search(MARKER) === 0 ? inside : raw.trim();
  const markers = markersIn(text);
  const opening = markers.find(({ name }) => name === 'RESPONSE');
  const blocks = markers.filter(({ name }) => name.startsWith('ACTION'));
  const block = blocks[0];
  const until = (from: number) => markers.find(({ start }) => start >= from)?.start;
  const proseStart = opening && (!block || opening.start < block.start) ? opening.end : 0;
  const prose = text.slice(proseStart, until(proseStart)).trim();

  if (blocks.length > 1)
    return { prose, actions: {}, problem: 'There is more than one ACTIONS block. Give exactly one.' };
  if (!block)
    return { prose, actions: {}, ...(!opening && looksLikeActions(prose, speaker) && { problem: MISPLACED }) };
  const json = text
    .slice(block.end, until(block.end))
    .trim()
    .replace(/-{3}END-{3}$/, '');
  const late = opening && opening.start > block.start ? text.slice(opening.end, until(opening.end)).trim() : '';
  return { prose: prose || late, ...readActions(unfenced(json.trim()), speaker) };
}

/** The markers that belong to the reply, and not to an example that its prose shows in a code block. */
function markersIn(text: string): Marker[] {
  const all = [...text.matchAll(MARKER)].map((match) => marker(match[1] ?? '', match.index, match[0]));
  const fences = [...text.matchAll(/^[ \t]{0,8}```/gm)].map(({ index }) => index);
  let passed = 0;
  const outside = all.filter(({ start }) => {
    while ((fences[passed] ?? Infinity) < start) passed++;
    return passed % 2 === 0;
  });
  const hasActions = (markers: Marker[]) => markers.some(({ name }) => name.startsWith('ACTION'));
  if (hasActions(outside)) return outside;
  // A fence that the prose left open must not swallow the actions.
  if (hasActions(all)) return fences.length % 2 === 1 ? all : outside;
  const runIn = RUN_IN.exec(text);
  return runIn ? [...all, marker('ACTIONS', runIn.index, runIn[0])].sort((a, b) => a.start - b.start) : all;
}

const marker = (name: string, start: number, text: string): Marker => ({
  name: name.toUpperCase(),
  start,
  end: start + text.length,
});

/** The inside of a text that is one code block. */
function unfenced(text: string): string {
  const opening = /^```[a-z]{0,12}\s{0,8}(?=[-{[`])/i.exec(text);
  return opening && text.length >= opening[0].length + 3 && text.endsWith('```')
    ? text.slice(opening[0].length, -3).trim()
    : text;
}

function readActions(json: string, speaker: Speaker): Omit<Parsed, 'prose'> {
  if (/^(|\[\]|null|\(?none\)?|なし)$/i.test(json)) return { actions: {} };
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    return { actions: {}, problem: `ACTIONS is not valid JSON: ${clip(String(error), 300)}` };
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    return { actions: {}, problem: 'ACTIONS must be one JSON object whose keys are action names.' };
  }

  const actions: Partial<Record<ActionName, unknown>> = {};
  const problems: string[] = [];
  for (const [key, given] of Object.entries(value)) {
    if (isBlank(given)) continue;
    const name = ALLOWED[speaker].find((allowed) => allowed === key);
    if (!name) {
      problems.push(`"${clip(key, 60)}" is not an action of yours. Yours are: ${ALLOWED[speaker].join(', ')}.`);
      continue;
    }
    const result = actionSchemas[name].safeParse(Array.isArray(given) ? given.map(withoutNulls) : withoutNulls(given));
    if (result.success) actions[name] = result.data;
    else
      problems.push(
        ...result.error.issues.map(({ path, message }) => `${[name, ...path].join('.')}: ${clip(message, 200)}`),
      );
  }
  return { actions: actions as Actions, ...(problems.length > 0 && { problem: problems.slice(0, 8).join('\n') }) };
}

const isBlank = (value: unknown) =>
  value === null || value === false || value === '' || (Array.isArray(value) && value.length === 0);

/** Models write `null` for a field that they mean to leave out. */
function withoutNulls(entry: unknown): unknown {
  if (typeof entry !== 'object' || entry === null || Array.isArray(entry)) return entry;
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== null));
}
