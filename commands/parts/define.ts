import type { Message } from '../../src/cards/message.ts';
import { type View, viewOf } from '../../src/cards/view.ts';
import { help } from '../../src/cards/words/help.ts';
import type { Command, Context } from '../../src/host/ports/command.ts';

type Key = keyof typeof help.en.about;
type OptionOf<Name extends string, K = Key> = K extends `${Name} ${infer Option}` ? Option : never;
type Option = Omit<Command['options'][number], 'name' | 'description'>;

const described = (key: Key) => ({ en: help.en.about[key], ja: help.ja.about[key] });

/** A command with its descriptions from the wording tables. Its options come trimmed. */
export function define<Name extends Key>(
  name: Name,
  options: Record<OptionOf<Name>, Option>,
  run: (context: Context, view: View, values: Partial<Record<OptionOf<Name>, string>>) => Promise<Message> | Message,
): Command {
  return {
    name,
    description: described(name),
    options: Object.entries<Option>(options).map(([option, rest]) => ({
      name: option,
      description: described(`${name} ${option}` as Key),
      ...rest,
    })),
    run(context, given) {
      const values = Object.fromEntries(Object.entries(given).map(([option, value]) => [option, value?.trim()]));
      return run(context, viewOf(context.lang, context.state.settings), values as Parameters<typeof run>[2]);
    },
  };
}
