import type { Cause, Item } from './conversation.ts';

/** One turn takes this much text at most, and leaves the rest for the next. It always takes one item whole. */
const TURN_CHARACTERS = 200_000;
/** The same for images: a request with more is held to a smaller size for each. */
export const TURN_IMAGES = 20;

/** Items whose answer is treated in a way of its own can't share a turn with other kinds. */
const treatment = ({ cause, only, occasion, returnTo }: Item): string =>
  [cause?.halted, only, occasion, returnTo].join();

/** What the next turn takes from an inbox: the notes, and the items that may start one, in order. */
export function nextTurn(
  inbox: Item[],
  mayStart: (cause: Cause) => boolean,
): { taken: number[]; cause: Cause } | undefined {
  const taken: number[] = [];
  const causes: Cause[] = [];
  let kind: string | undefined;
  let size = 0;
  let images = 0;
  for (const [index, item] of inbox.entries()) {
    if (item.cause) {
      if (!mayStart(item.cause)) continue;
      images += item.images?.length ?? 0;
      const isFull = size + item.text.length > TURN_CHARACTERS || images > TURN_IMAGES;
      if (causes.length > 0 && (treatment(item) !== kind || isFull)) break;
      kind = treatment(item);
      causes.push(item.cause);
    }
    taken.push(index);
    size += item.text.length;
  }
  // An owner's message is a new request, but it does not vouch for another agent's words beside it.
  const cause =
    inbox.findLast((item, index) => item.from.kind === 'owner' && item.cause && taken.includes(index))?.cause ??
    causes[0];
  return cause && { taken, cause: causes.some(({ relayed }) => relayed) ? { ...cause, relayed: true } : cause };
}
