import { say } from '../src/cards/compose.ts';
import { define } from './parts/define.ts';

export const renew = define('new', {}, async (context, { words }) => {
  const facts = await context.submit({ type: 'renew', ...context.whence });
  const forgot = facts.some((fact) => fact.type === 'conversation.rotated' && fact.forget);
  return say(forgot ? words.control.renewed : words.control.alreadyNew);
});
