import { say } from '../src/cards/compose.ts';
import { code } from '../src/cards/literal.ts';
import { undoable } from '../src/core/job/undo.ts';
import type { State } from '../src/core/state.ts';
import { define } from './parts/define.ts';
import { wrong } from './parts/options.ts';

const suggest = (state: State) => [...undoable(state).keys()];

/** Only a soul patch is undone unnamed: files are never changed on a guess. */
export const undo = define('undo', { job: { suggest } }, async (context, view, { job }) => {
  const { state, whence } = context;
  const { control } = view.words;
  const choices = suggest(state);
  const what = job ?? choices.find((id) => state.patches.has(id));
  if (what === undefined) return wrong(view, choices.length > 0 ? control.whichToUndo : control.nothingToUndo, choices);
  if (!choices.includes(what))
    return wrong(view, (state.jobs.has(what) ? control.undoWhenEnded : control.cannotUndo)(code(what)), choices);

  await context.submit({ type: 'undo', what, ...whence });
  return say(control.undoing(code(what)));
});
