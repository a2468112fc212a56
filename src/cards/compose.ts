import type { Enclosure } from '../core/conversation/files.ts';
import { code, inert } from './literal.ts';
import type { Attachment, Message } from './message.ts';
import { fullText, quoted, type Row, row, table } from './table.ts';
import type { View } from './view.ts';

/** Leaves room for a card's legend or its answer, so that answering changes nothing else, and for the mentions. */
const BODY = 1560;

type Layout = {
  /** Safe Markdown, above the table. The first is the push notification. */
  lines: (string | false | undefined)[];
  sections: Row[][];
  /** Shorter forms of the sections, tried in turn when they don't fit. */
  briefer?: (() => Row[][])[];
  /** What is attached when the table is not all there: by default, the table itself. */
  file: string | Attachment;
  syntax?: string;
  attachments?: Attachment[];
};

export const say = (...lines: Layout['lines']): Message => ({ text: lines.filter(Boolean).join('\n') });

/** One message, whatever it has to hold: some lines, a table, and the whole of it attached when it is long. */
export function compose({ words }: View, { lines, briefer = [], file, syntax, ...layout }: Layout): Message {
  const filled = (sections: Row[][]) => sections.filter((rows) => rows.length > 0);
  const sections = filled(layout.sections);
  const { text: head } = say(...lines);
  const attachments = [...(layout.attachments ?? [])];
  const message = (...rest: string[]) => ({ ...say(head, ...rest), ...(attachments.length > 0 && { attachments }) });
  if (sections.length === 0) return message();

  const note = words.common.attached(code(typeof file === 'string' ? file : file.name));
  const room = BODY - head.length - note.length - 2;
  let shown = table(sections, room, syntax);
  if (!shown.cut) return message(shown.text);
  for (const form of briefer) if (shown.cut) shown = table(filled(form()), room, syntax);
  attachments.unshift(typeof file === 'string' ? { name: file, text: fullText(sections) } : file);
  return message(shown.text, note);
}

/** The enclosures that could be read, under their own file names. */
export const attach = (enclosures: Enclosure[]): Attachment[] =>
  enclosures.flatMap((each) =>
    'file' in each ? [{ name: inert(each.path.slice(each.path.lastIndexOf('/') + 1)), file: each.file }] : [],
  );

/** More lines than any message holds; the attachment has the rest. */
const LINES = 2000;

/** Some lines, and under them somebody else's words in full. */
export const withQuote = (view: View, lines: string[], text: string, name = 'details.txt'): Message =>
  compose(view, { lines, sections: [text.trim() ? quoted(text, 0, LINES) : []], file: { name, text } });

/** A last row for what a list leaves out. */
export const unlisted = (count: number, { words }: View): Row[] =>
  count > 0 ? [row(0, words.common.unlisted(count))] : [];
