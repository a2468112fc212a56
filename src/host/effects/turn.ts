import { readFile } from 'node:fs/promises';
import type { Item } from '../../core/conversation/conversation.ts';
import { TURN_IMAGES } from '../../core/conversation/inbox.ts';
import type { EffectOf } from '../../core/effect.ts';
import type { Input } from '../../core/input.ts';
import { channelOf, keyOf } from '../../core/post/room.ts';
import { systemPrompt } from '../../core/prompts/system.ts';
import { describeTurn } from '../../core/prompts/turn.ts';
import { type Host, soulOf } from '../host.ts';
import type { Prompt } from '../ports/agents.ts';
import { warmUp } from '../warm-up.ts';

/** One model run of a Brain or the overseer, in its resident CLI or in a new one with a hand-over. */
export async function turn(
  host: Host,
  { conversation, turn: taken, run }: EffectOf<'turn'>,
  signal: AbortSignal,
): Promise<Input> {
  const { agent, epoch, room } = conversation;
  const key = keyOf(conversation);
  const state = host.state();
  const soul = soulOf(host, agent);
  const resident = host.residents.take(key, epoch, soul, systemPrompt(soul, state));
  const typing = new AbortController();
  try {
    const fresh = resident.lastRun === undefined;
    const isCorrection = !fresh && taken.rejected.length > 0;
    const [memory, images] = await Promise.all([
      host.workspace.memory(agent),
      isCorrection ? [] : imagesIn(taken.items),
    ]);
    const seen = JSON.stringify(memory);
    const input = describeTurn(state, conversation, taken, {
      fresh,
      now: host.now(),
      memory: seen === resident.memory ? undefined : memory,
    });
    const asked = resident.session.ask({ text: input, images }, signal);
    if (taken.items.every(({ occasion }) => occasion !== 'heartbeat'))
      host.surface.typing(channelOf(state, room), typing.signal);
    void warmUp(input);
    const outcome = await asked;

    const { contextTokens } = outcome.usage;
    if (outcome.ok) {
      const raw = { agent, input, reply: outcome.text, contextTokens, previous: resident.lastRun };
      await Promise.all([host.raw.write(run, raw), warmUp(outcome.text)]);
    }
    resident.lastRun = run;
    if (!isCorrection) resident.memory = seen;
    return { type: 'replied', conversation: key, agent, run, outcome };
  } finally {
    typing.abort();
    host.residents.rest(key, resident);
  }
}

/** An image that has since been moved out of the inbox is only named. */
async function imagesIn(items: Item[]): Promise<NonNullable<Prompt['images']>> {
  const wanted = items.flatMap(({ images = [] }) => images).slice(-TURN_IMAGES);
  const read = await Promise.allSettled(
    wanted.map(async ({ file, mediaType }) => ({ mediaType, data: await readFile(file) })),
  );
  return read.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
}

/** Takes a failed turn again, after the very turns that came before it, with the soul from one side of a patch. */
export async function replay(
  host: Host,
  { patch, replay: { id, agent, raw, side } }: EffectOf<'replay'>,
  signal: AbortSignal,
): Promise<Input> {
  const history = await host.raw.context(raw);
  const failed = history.pop();
  if (!failed) throw new Error(`The context of ${raw} is no longer kept`);
  const soul = (await host.souls.around(patch, agent))[side];
  const session = host.agents.open({ soul, system: systemPrompt(soul, host.state()), history });
  try {
    return { type: 'replayed', patch, replay: id, outcome: await session.ask({ text: failed.input }, signal) };
  } finally {
    await session.close();
  }
}
