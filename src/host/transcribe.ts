import { z } from 'zod';
import type { Config } from '../config.ts';
import { MINUTE } from '../core/time.ts';

const transcript = z.object({ text: z.string() });

/** A voice note's words, from an OpenAI-compatible endpoint. The address may be the API's base or the whole path. */
export async function transcribe(
  { url, key, model }: NonNullable<Config['transcription']>,
  name: string,
  audio: Uint8Array,
): Promise<string> {
  const address = new URL(url);
  address.pathname = address.pathname.replace(/(\/audio\/transcriptions)?\/?$/, '/audio/transcriptions');
  const body = new FormData();
  body.set('model', model);
  body.set('file', new File([new Uint8Array(audio)], name, { type: 'audio/ogg' }));
  const headers = key === undefined ? undefined : { authorization: `Bearer ${key}` };
  const response = await fetch(address, { method: 'POST', body, headers, signal: AbortSignal.timeout(2 * MINUTE) });
  if (!response.ok) throw new Error(`The transcription endpoint answered ${response.status}`);
  return transcript.parse(await response.json()).text.trim();
}
