import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { z } from 'zod';
import type { Failure, Outcome } from '../../../core/model/outcome.ts';
import type { Price, Progress, Prompt } from '../../../host/ports/agents.ts';
import { ABORTED, failureOf } from '../../failure.ts';
import type { Dialogue, Site } from '../backend.ts';
import { classify, describeItem, type Item, notice, type TurnEnd } from './events.ts';
import type { Server } from './server.ts';
import type { Meter } from './upstream.ts';

/** How long the CLI gets to save its context and leave. */
const EXIT_MS = 400;
const OVER_BUDGET: Failure = { kind: 'budget', detail: 'It reached its budget.' };

const started = z.object({ turn: z.object({ id: z.string() }) });

export type Thread = { id: string; price: () => Price | undefined };

export type Options = {
  site: Site;
  thread: Thread;
  onProgress?: (progress: Progress) => void;
};

/** Takes turns in one thread of a running CLI. */
export function converse(server: Server, meter: Meter, { site, thread, onProgress }: Options): Dialogue {
  /** Messages added to the `ask` under way. One is `heard` once it is in the context, and answered by the next reply. */
  const added = new Map<string, { text: string; heard: boolean }>();
  let running: { threadId: string; expectedTurnId: string } | undefined;
  let turnEnd: PromiseWithResolvers<TurnEnd> | undefined;
  let progress: Progress = { steps: 0, doing: '' };
  let reply = '';
  let asking = false;
  let dead = false;
  let ending: Promise<void> | undefined;

  function read(item: Item, completed: boolean) {
    const doing = completed ? undefined : describeItem(item, site.cwd);
    if (doing) progress = { steps: progress.steps + 1, doing };
    const message = added.get(item.clientId ?? '');
    if (message) message.heard = true;
    if (item.type !== 'agentMessage' || !completed) return;
    reply = item.text ?? '';
    for (const [id, { heard }] of added) if (heard) added.delete(id);
  }

  server.listen((said) => {
    if (!asking) return;
    const event = notice.safeParse(said).data;
    if (event?.method === 'turn/completed') turnEnd?.resolve(event.params.turn);
    else if (event) read(event.params.item, event.method === 'item/completed');
    onProgress?.(progress);
  });
  void server.gone.then((death) => {
    dead = true;
    turnEnd?.reject(death);
  });

  // A message that the turn refuses, or ends without answering, stays in `added` and starts the next one.
  function steer(id: string, text: string) {
    if (!running) return;
    server.call('turn/steer', { ...running, clientUserMessageId: id, input: [textOf(text)] }).catch(() => {});
  }

  async function takeTurn(prompt: Prompt): Promise<TurnEnd> {
    const threadId = thread.id;
    const input = await inputOf(prompt, site);
    turnEnd = Promise.withResolvers();
    reply = '';
    const starting = server.call('turn/start', { threadId, input }).then((answer) => {
      running = { threadId, expectedTurnId: started.parse(answer).turn.id };
      for (const [id, { text }] of added) steer(id, text);
    });
    const [end] = await Promise.all([turnEnd.promise, starting]);
    running = undefined;
    return end;
  }

  const fail = (failure: Failure): Outcome => ({
    ok: false,
    failure: ending ? ABORTED : failure,
    usage: meter.usage(),
  });

  return {
    async ask(prompt) {
      asking = true;
      try {
        meter.reset(thread.price());
        let end = await takeTurn(prompt);
        while (end.status === 'completed' && added.size > 0) {
          const text = [...added.values()].map((message) => message.text).join('\n\n');
          added.clear();
          end = await takeTurn({ text });
        }
        if (end.status === 'completed' && !ending) return { ok: true, text: reply, denied: [], usage: meter.usage() };
        return fail(meter.spent() ? OVER_BUDGET : classify(end, meter.refused()));
      } catch (error) {
        return fail(failureOf(error));
      } finally {
        asking = false;
      }
    },
    add(text) {
      if (!asking || ending) return false;
      const id = randomUUID();
      added.set(id, { text, heard: false });
      steer(id, text);
      return true;
    },
    alive: () => !dead && !ending,
    end: () => (ending ??= server.end(EXIT_MS)),
  };
}

const textOf = (text: string) => ({ type: 'text', text: text.toWellFormed() });

// Images go as files: the CLI repeats its input in its notices, and reading megabytes back would stall the event loop.
async function inputOf({ text, images = [] }: Prompt, site: Site): Promise<object[]> {
  const paths = await Promise.all(
    images.map(({ mediaType, data }) => site.save(`${randomUUID()}.${basename(mediaType)}`, data)),
  );
  return [...paths.map((path) => ({ type: 'localImage', path })), textOf(text)];
}
