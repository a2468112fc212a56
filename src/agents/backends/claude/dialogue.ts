import { randomUUID } from 'node:crypto';
import type { Outcome } from '../../../core/model/outcome.ts';
import type { Progress, Prompt } from '../../../host/ports/agents.ts';
import { ABORTED, exitFailure, unstarted } from '../../failure.ts';
import { jsonLinesTo } from '../../process/input.ts';
import { type Child, finishesIn } from '../../process/launch.ts';
import { onLines } from '../../process/output.ts';
import type { Dialogue } from '../backend.ts';
import { type Event, parseEvent } from './events.ts';
import { Turn } from './turn.ts';

/** How long an interrupted CLI gets to report its cost, and then to save its context and leave. */
const INTERRUPT_MS = 400;
const EXIT_MS = 400;

export type Options = {
  cwd: string;
  history?: { input: string; reply: string }[];
  /** The tools whose calls are let through when the CLI asks. */
  granted?: string[];
  onProgress?: (progress: Progress) => void;
};

/** Talks stream-json to a running CLI. */
export function converse(child: Child, { cwd, history = [], granted = [], onProgress }: Options): Dialogue {
  const untold = [...history];
  let current: ({ turn: Turn } & PromiseWithResolvers<Outcome>) | undefined;
  let ending: Promise<void> | undefined;
  let dead: Outcome | undefined;

  const write = jsonLinesTo(child);

  function say(turn: Turn, prompt: Prompt, extra?: object) {
    const uuid = randomUUID();
    turn.unanswered.add(uuid);
    const message = { role: 'user', content: contentOf(prompt) };
    // Without `client_composed`, `@path` would inline a file and `/clear` would be obeyed.
    write({ type: 'user', message, parent_tool_use_id: null, uuid, client_composed: true, ...extra });
  }

  function take(prompt: Prompt, extra?: object): Promise<Outcome> {
    if (ending) return Promise.resolve(unstarted(ABORTED));
    if (dead) return Promise.resolve(dead);
    current = { turn: new Turn(cwd), ...Promise.withResolvers<Outcome>() };
    say(current.turn, prompt, extra);
    return current.promise;
  }

  function settle(outcome: Outcome) {
    current?.resolve(ending ? current.turn.fail(ABORTED) : outcome);
    current = undefined;
  }

  function permit({ request_id, request }: Extract<Event, { type: 'control_request' }>) {
    const response = granted.includes(request.tool_name)
      ? { behavior: 'allow', updatedInput: request.input }
      : { behavior: 'deny', message: `This job may not use ${request.tool_name} in that way.` };
    write({ type: 'control_response', response: { subtype: 'success', request_id, response } });
  }

  async function end() {
    if (current) {
      write({
        type: 'control_request',
        request_id: randomUUID(),
        request: { subtype: 'interrupt', cancel_queued: true },
      });
      await finishesIn(INTERRUPT_MS, current.promise);
    }
    await child.end(current ? 0 : EXIT_MS);
  }

  onLines(child.stdout, (line) => {
    if (!current) return;
    const event = parseEvent(line);
    if (event?.type === 'control_request') permit(event);
    const outcome = event && current.turn.read(event);
    onProgress?.(current.turn.progress);
    if (outcome) settle(outcome);
  });

  void child.gone.then((exit) => {
    const failure = exitFailure('Claude Code', exit);
    dead = unstarted(failure);
    if (current) settle(current.turn.fail(failure));
  });

  return {
    async ask(prompt) {
      // The CLI queues a user message but files an assistant one at once, so each pair waits for the first to be filed.
      for (const { input, reply } of untold.splice(0)) {
        const filed = await take({ text: input }, { shouldQuery: false });
        if (!filed.ok) return filed;
        const message = { role: 'assistant', content: [{ type: 'text', text: orBlank(reply) }] };
        write({ type: 'assistant', message, parent_tool_use_id: null });
      }
      return take(prompt);
    },
    add(text) {
      if (!current || ending) return false;
      say(current.turn, { text });
      return true;
    },
    alive: () => !dead && !ending,
    end: () => (ending ??= end()),
  };
}

// The API refuses a text block with nothing in it.
const orBlank = (text: string) => (text.trim() ? text : '(empty)');

function contentOf({ text, images = [] }: Prompt): object[] {
  const pictures = images.map(({ mediaType, data }) => ({
    type: 'image',
    source: { type: 'base64', media_type: mediaType, data: new DataView(data.buffer, data.byteOffset, data.length) },
  }));
  return [...pictures, { type: 'text', text: orBlank(text) }];
}
