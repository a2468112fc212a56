import { setImmediate } from 'node:timers/promises';
import { render } from '../../cards/render.ts';
import type { EffectOf } from '../../core/effect.ts';
import type { Input } from '../../core/input.ts';
import type { Post } from '../../core/post/post.ts';
import type { Host } from '../host.ts';
import { outbound } from '../outbound.ts';

const priorityOf = ({ volume, choices, notice }: Post) =>
  volume === 'ping' || choices.length > 0 ? 0 : notice.kind === 'progress' || notice.kind === 'job' ? 2 : 1;

/** Sends a post as it was first made, or edits it to how it now stands. */
export async function show(host: Host, { post, channel }: EffectOf<'show'>): Promise<Input> {
  const { settings, bootedAt } = host.state();
  const { id, at, shown, volume, thread } = post;
  const [revision, notice, answer] = shown
    ? [post.revision, post.notice, post.answer]
    : [0, post.original ?? post.notice];
  // A post that could never be shown has nothing to edit.
  if (shown?.refs.length === 0) return { type: 'shown', post: id, revision, refs: [], files: [] };

  // Deciding on a large plan or a long reply, and laying it out, would together hold the event loop too long.
  await setImmediate();
  const message = await outbound(host, render(notice, { lang: host.config().lang, settings, answer }));
  const { refs, attached } = await host.surface.deliver({
    key: `${id}-${at}`,
    channel,
    message: { ...message, volume, choices: answer ? [] : post.choices },
    refs: shown?.refs ?? [],
    thread: thread && host.redact(thread),
    maybeSentSince: !shown && at < bootedAt ? at : undefined,
    priority: priorityOf(post),
  });
  const files = attached.flatMap(({ source }) => source ?? []);
  return { type: 'shown', post: id, revision, refs, files };
}
