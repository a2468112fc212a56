import { isUtf8 } from 'node:buffer';
import type { Heard } from '../core/input.ts';
import type { Host } from './host.ts';
import type { Incoming } from './ports/surface.ts';
import { transcribe } from './transcribe.ts';

const LARGEST_FILE = 100 * 2 ** 20;
/** A longer paste would fill the context, so it is saved like any file. */
const LARGEST_PASTE = 300_000;
/** Claude Code scales a camera's picture down to what the model takes. A larger file is saved and named, but not shown. */
const LARGEST_IMAGE = 20 * 2 ** 20;

/** The model refuses an image whose stated type is wrong, and what a phone states often is. */
const IMAGES = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8/,
  'image/webp': /^RIFF.{4}WEBP/s,
};

type Taken = Pick<Heard, 'spoken' | 'files' | 'images' | 'skipped'>;

/** Fetches what came with a message, while its links still work. Whatever can't be passed on is named. */
export async function takeIn(
  host: Host,
  { files, skipped, forwarded }: Pick<Incoming, 'files' | 'skipped' | 'forwarded'>,
): Promise<Taken> {
  const taken: Taken = {
    spoken: [],
    files: [],
    images: [],
    skipped: skipped.map((name) => ({ name, why: 'unsupported' })),
  };
  for (const file of files) {
    const why = await takeFile(host, file, forwarded.length === 0, taken);
    if (why) taken.skipped.push({ name: file.name, why });
  }
  return taken;
}

/** Only what is the owner's `own` is taken as their words. Gives the reason when the file is skipped. */
async function takeFile(
  host: Host,
  file: Incoming['files'][number],
  own: boolean,
  taken: Taken,
): Promise<Taken['skipped'][number]['why'] | undefined> {
  const { transcription } = host.config();
  const failed = (error: unknown) => host.log.warn({ name: file.name, err: error }, 'A file could not be taken in');
  if (file.bytes > LARGEST_FILE) return 'too-large';
  if (file.voice && !transcription) return 'no-transcriber';
  const loaded = await file.load().catch(failed);
  if (!loaded) return 'download';
  let bytes = Buffer.from(loaded.buffer, loaded.byteOffset, loaded.byteLength);
  let { name } = file;

  if (file.voice && transcription) {
    const words = await transcribe(transcription, name, bytes).catch(failed);
    if (!words) return 'transcription';
    if (own) return void taken.spoken.push(words);
    [name, bytes] = [`${name}.txt`, Buffer.from(words)];
  } else if (own && name === 'message.txt' && bytes.length <= LARGEST_PASTE && isUtf8(bytes)) {
    return void taken.spoken.push(new TextDecoder().decode(bytes));
  }

  const saved = await host.workspace.receive(name, bytes).catch(failed);
  if (!saved) return 'download';
  taken.files.push(saved.path);
  const start = bytes.toString('latin1', 0, 12);
  const mediaType = Object.entries(IMAGES).find(([, signature]) => signature.test(start))?.[0];
  if (mediaType && bytes.length <= LARGEST_IMAGE) taken.images.push({ file: saved.file, mediaType });
  return undefined;
}
