/** An answer to a card. `always` is a yes whose scope is remembered. */
export type Choice = 'yes' | 'no' | 'always';

export const EMOJI: Record<Choice, string> = { yes: '✅', no: '❌', always: '🔁' };
