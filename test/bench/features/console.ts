import assert from 'node:assert/strict';
import { signIn } from '../../stories/console/calls.ts';
import type { Banto } from '../../support/banto.ts';

/** Reads the page's stream until it has every post and the board. */
export async function loadConsole(banto: Banto): Promise<void> {
  const { body } = await fetch(`${banto.api().url}/console/live`, { headers: await signIn(banto) });
  let recent = '';
  for await (const chunk of body!.pipeThrough(new TextDecoderStream())) {
    recent = recent.slice(-20) + chunk;
    if (recent.includes('event: ready')) return;
  }
  assert.fail('The stream ended before it was ready');
}

/** Uses a slash command as the page does. */
export async function consoleCommand(banto: Banto, name: string, options: object = {}): Promise<void> {
  const body = JSON.stringify({ key: crypto.randomUUID(), room: 'main', name, options });
  const headers = await signIn(banto);
  const response = await fetch(`${banto.api().url}/console/command`, { method: 'POST', headers, body });
  assert.equal(response.status, 200, await response.text());
}
