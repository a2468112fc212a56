import type { Lang } from '../../cards/lang.ts';
import type { Message } from '../../cards/message.ts';
import type { Fact } from '../../core/apply.ts';
import type { Input, Whence } from '../../core/input.ts';
import type { State } from '../../core/state.ts';

type Localised = Record<Lang, string>;

/** What a command is given. It calls no model, and changes things only by submitting an input. */
export type Context = {
  /** As it stood when the command arrived. */
  state: State;
  now: number;
  lang: Lang;
  whence: Whence;
  /** Resolves, once the journal has them, to the facts that followed. */
  submit(input: Input): Promise<Fact[]>;
  memory(agent: string): Promise<{ memory: string; tasks: string }>;
  /** A model run's reply as it came, by `Activity.raw`; absent once it has been pruned. */
  rawReply(raw: string): Promise<string | undefined>;
  commands: readonly Command[];
};

/** A slash command, for any surface. */
export type Command = {
  name: string;
  description: Localised;
  options: { name: string; description: Localised; required?: true; suggest?: (state: State) => string[] }[];
  run(context: Context, options: Partial<Record<string, string>>): Promise<Message> | Message;
};
