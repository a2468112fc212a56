import type { Failure, Outcome, Usage } from '../../../core/model/outcome.ts';
import type { Progress } from '../../../host/ports/agents.ts';
import { describeCall } from '../tools.ts';
import { classify, type Event, type Result, subjectOf } from './events.ts';

/** What the CLI's events have said since a message was sent. */
export class Turn {
  /** The ids of the messages that it has yet to answer. */
  readonly unanswered = new Set<string>();
  progress: Progress = { steps: 0, doing: '' };
  readonly #cwd: string;
  readonly #usage: Usage = { contextTokens: 0 };
  readonly #denied = new Set<string>();
  #offered: string[] = [];
  #error: string | undefined;
  #resetsAt: number | undefined;

  constructor(cwd: string) {
    this.#cwd = cwd;
  }

  /** Takes an event in, and gives the outcome if it was the last. */
  read(event: Event): Outcome | undefined {
    if (event.type === 'result') return this.#finish(event);
    if (event.type === 'system') this.#offered = event.tools;
    if (event.type === 'rate_limit_event') {
      const { status, resetsAt } = event.rate_limit_info;
      this.#resetsAt = status === 'rejected' && resetsAt ? resetsAt * 1000 : undefined;
    }
    if (event.type === 'assistant') {
      this.#error = event.error ?? undefined;
      // The messages that the CLI makes up to report an error count no tokens.
      this.#usage.contextTokens =
        Object.values(event.message.usage ?? {}).reduce((sum, tokens) => sum + tokens, 0) || this.#usage.contextTokens;
      for (const { name, input } of event.message.content) if (name) this.#called(name, input);
    }
    return undefined;
  }

  /** The outcome of ending here, with what is known of the cost. */
  fail(failure: Failure): Outcome {
    return { ok: false, failure, usage: this.#usage };
  }

  #called(tool: string, input: Record<string, unknown>): void {
    this.progress = { steps: this.progress.steps + 1, doing: describeCall(tool, subjectOf(input), this.#cwd) };
    // The CLI refuses a tool that it was not given without listing it as denied.
    if (!this.#offered.includes(tool)) this.#denied.add(tool);
  }

  #finish(result: Result): Outcome | undefined {
    const costs = result.model_usage_since_last_result;
    if (costs) this.#usage.usd = Object.values(costs).reduce((sum, { costUSD }) => sum + costUSD, this.#usage.usd ?? 0);
    for (const { tool_name } of result.permission_denials) this.#denied.add(tool_name);
    if (result.is_error || result.subtype !== 'success')
      return this.fail(classify(result, this.#error, this.#resetsAt));
    for (const id of result.user_message_uuids ?? this.unanswered) this.unanswered.delete(id);
    if (this.unanswered.size > 0) return undefined;
    return { ok: true, text: result.result, denied: [...this.#denied], usage: this.#usage };
  }
}
