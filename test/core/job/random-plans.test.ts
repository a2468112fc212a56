import { expect, test } from 'vitest';
import { createWorld } from '../world.ts';

const EDITS = ['book/', 'book/1.md', 'book/2.md', 'site/', 'site/css/'];
const EXCLUSIVE = ['app', 'printer'];

/** Stated apart from the rules under test. */
function conflict({ scope: a }, { scope: b }) {
  const nested = (x, y) => `${y.path}/`.startsWith(`${x.path}/`);
  return (
    a.resources.some((name) => EXCLUSIVE.includes(name) && b.resources.includes(name)) ||
    a.edits.some((x) => b.edits.some((y) => nested(x, y) || nested(y, x))) ||
    a.sheets.some((x) => b.sheets.some((y) => x.tab === y.tab))
  );
}

test.each(Array.from({ length: 40 }, (_, seed) => seed + 1))(
  'seed %i: no two conflicting jobs are live together, and every job ends',
  (start) => {
    let seed = start * 7919;
    const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;
    const pick = (list) => list[random(list.length)];
    const some = (list) => list.filter(() => random(5) === 0);
    const slots = 1 + random(4);
    const world = createWorld({ limits: { jobs: slots, jobMinutes: 1e6 } });
    let made = 0;

    function plan(most: number) {
      const ids = Array.from({ length: 1 + random(most) }, () => `j${made++}`);
      return ids.map((id, place) => {
        if (random(5) === 0)
          world.found[id] = [{ at: 'x:1', kind: 'sheet', sheet: { id: 's', tab: pick(['A', 'B']) } }];
        const after = [...some(ids.slice(0, place)), ...some(some([...world.state.jobs.keys()]))];
        return { id, prompt: 'Work', edits: some(EDITS), resources: some([...EXCLUSIVE, 'api']), after };
      });
    }

    const finish = (id, winding: boolean) =>
      pick([
        () => world.report(id),
        () => world.report(id),
        () => world.report(id, { blocked: 'No' }),
        () => world.failRun(id, 'crashed'),
        () => world.report(id, winding ? {} : { spawn: plan(3) }),
        () => world.report(id, winding ? {} : { ask: 'Which?' }),
      ])();

    /** One thing that somebody is waiting for. False when there is none. */
    function advance(winding: boolean) {
      const jobs = [...world.state.jobs.values()];
      const cards = [...world.state.posts.values()].filter(({ choices, answer }) => choices.length > 0 && !answer);
      const moves = [
        ...world.running().map((id) => () => finish(id, winding)),
        ...cards.map(
          ({ id }) =>
            () =>
              world.submit({
                type: 'answered',
                ref: `ref-${id}`,
                answers: [{ user: 'owner-1', choice: random(6) ? 'yes' : 'no' }],
              }),
        ),
        ...jobs
          .filter(({ phase }) => phase === 'asking')
          .map(
            ({ id }) =>
              () =>
                world.say('this', { channel: world.threadOf(id) }),
          ),
      ];
      if (moves.length > 0) pick(moves)();
      return moves.length > 0;
    }

    function check() {
      const holding = [...world.state.jobs.values()].filter((job) => job.holding);
      const running = holding.filter(({ run }) => run);
      expect(running.length).toBeLessThanOrEqual(running.some(({ alone }) => alone) ? 1 : slots);
      const clashing = holding.flatMap((a, place) =>
        holding
          .slice(0, place)
          .filter((b) => conflict(a, b) && !a.ancestors.includes(b.id) && !b.ancestors.includes(a.id))
          .map((b) => [a.id, b.id]),
      );
      expect(clashing).toEqual([]);
      expect(running.filter((job) => holding.some(({ ancestors }) => ancestors.includes(job.id)))).toEqual([]);
    }

    for (let step = 0; step < 80; step++) {
      const event = random(20);
      if (event < 3) world.propose(...plan(6));
      else if (event === 3) world.boot();
      else if (event === 4 && world.state.jobs.size > 0)
        world.command('stop', { job: pick([...world.state.jobs.keys()]) });
      else advance(false);
      check();
    }
    while (advance(true)) check();
    expect([...world.state.jobs.values()].map(({ id, phase }) => `${id} ${phase}`)).toEqual([]);
    expect([world.state.plans.size, world.state.stops.size]).toEqual([0, 0]);
  },
);
