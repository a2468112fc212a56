import { type Board, UPLOAD_BYTES } from '../wire.ts';
import { complete, steer } from './completion.ts';
import { fill, h, part } from './dom.ts';
import { ask, runCommand } from './server.ts';
import { readSlash, usageOf } from './slash.ts';
import { headline, store, update } from './store.ts';
import { showLatest } from './timeline.ts';
import { words } from './words.ts';

const [text, picker, to] = [part<'textarea'>('text'), part<'input'>('picker'), part<'select'>('to')];

/** The last draft that may or may not have arrived. Sent again with the same key, it is taken once. */
let unsure: { draft: string; key: string } | undefined;

function attach(added: FileList | null | undefined): void {
  const files = [...store.files, ...(added ?? [])];
  const fits = files.reduce((bytes, { size }) => bytes + size, 0) <= UPLOAD_BYTES;
  update(fits ? { files, problem: undefined } : { problem: words().tooLarge(UPLOAD_BYTES / 2 ** 20) });
}

async function say(line: string, key: string): Promise<boolean> {
  const { room, agent, replyTo, files } = store;
  const form = new FormData();
  form.set('message', JSON.stringify({ key, room, text: line, agent, replyTo: replyTo?.id }));
  for (const file of files) form.append('file', file);
  update({ files: [], replyTo: undefined, problem: undefined });
  if (await ask('say', form)) return true;
  update({ files: [...files, ...store.files], replyTo });
  return false;
}

async function submit(): Promise<void> {
  const line = text.value;
  if (!line.trim() && store.files.length === 0) return;
  const slash = readSlash(line, store.board?.commands ?? []);
  if (slash && !slash.command) return update({ problem: words().noCommand(slash.name) });
  if (slash?.command && !slash.fits) return update({ problem: words().usage(usageOf(slash.command)) });

  const draft = JSON.stringify([line, store.room, store.agent, store.replyTo?.id, store.files.map(({ name }) => name)]);
  const key = unsure?.draft === draft ? unsure.key : crypto.randomUUID();
  text.value = '';
  void complete();
  showLatest();
  const arrived = await (slash ? runCommand(slash.name, slash.options, key) : say(line, key));
  unsure = arrived ? undefined : { draft, key };
  if (!arrived) text.value = [line, text.value].filter(Boolean).join('\n');
}

function onKey(event: KeyboardEvent): void {
  // Enter also confirms a word in an input method; Safari reports that one only by its code.
  if (event.isComposing || event.keyCode === 229) return;
  if (steer(event)) return event.preventDefault();
  if (event.key === 'Escape') update({ replyTo: undefined, problem: undefined });
  if (event.key !== 'Enter' || event.shiftKey) return;
  event.preventDefault();
  void submit();
}

function chip(label: string, remove: () => void): HTMLElement {
  const onclick = () => {
    remove();
    text.focus();
  };
  return h(
    'li',
    { class: 'chip' },
    h('span', {}, label),
    h('button', { class: 'quiet', 'aria-label': words().remove(label), onclick }, '×'),
  );
}

/** The draft's addressee, what it answers, and its files. */
export function drawComposer({ agents }: Board): void {
  const w = words();
  const { replyTo, files } = store;
  const talkers = agents.filter(({ role }) => role !== 'worker');
  fill(
    to,
    h('option', { value: '' }, w.auto),
    talkers.map(({ id, name }) => h('option', { value: id }, name)),
  );
  to.value = store.agent ?? '';
  const card = store.posts.get(replyTo?.id ?? '')?.card;
  const about = card && !card.answer ? w.declining : w.replyingTo;
  fill(
    part('extras'),
    replyTo && chip(about(headline(replyTo)), () => update({ replyTo: undefined })),
    files.map((file) => chip(file.name, () => update({ files: store.files.filter((other) => other !== file) }))),
  );
}

text.addEventListener('keydown', onKey);
text.addEventListener('input', () => void complete());
text.addEventListener('paste', ({ clipboardData }) => attach(clipboardData?.files));
to.addEventListener('change', () => update({ agent: to.value || undefined }));
picker.addEventListener('change', () => {
  attach(picker.files);
  picker.value = '';
});
part('attach').addEventListener('click', () => picker.click());
part('send').addEventListener('click', () => void submit());
for (const name of ['dragover', 'drop'] as const) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (name === 'drop') attach(event.dataTransfer.files);
  });
}
