import { expect, onTestFailed, onTestFinished } from 'vitest';
import { type Banto, createBanto, type Setup } from '../support/banto.ts';
import { type Answer, reply, type Script } from '../support/model/index.ts';

/** A Banto for one test, not yet started. Whatever the test does, Discord must have accepted every request. */
export async function prepare(setup?: Setup) {
  const banto = await createBanto(setup);
  let transcript = '';
  onTestFailed(() => console.error(`${transcript}\n${banto.output()}`));
  onTestFinished(async () => {
    transcript = banto.discord
      .messages()
      .map(({ author, content }) => `[${author}] ${content}`)
      .join('\n');
    await banto.close();
    expect(banto.discord.violations.filter((line) => !(setup?.env?.DISCORD_TOKEN && line.includes(': 401')))).toEqual(
      [],
    );
  });
  return banto;
}

/** A running Banto for one test. */
export async function open(setup?: Setup) {
  const banto = await prepare(setup);
  await banto.start();
  return banto;
}

/** A script that answers by the first pattern found in the turn's own input, which leaves out the hand-over's quotes. */
export function when(...cases: [string | RegExp, Answer | Script][]): Script {
  return (request) => {
    const input = request.last.replace(/^\| .*$/gm, (line, at) =>
      at < request.last.search(/\n\n\[(owner|runtime|agent)/) ? '' : line,
    );
    const [, answer = reply('Noted.')] = cases.find(([pattern]) => input.match(pattern)) ?? [];
    return typeof answer === 'function' ? answer(request) : answer;
  };
}

let asked = 0;

/** The owner asks, the Brain spawns these jobs, and the owner approves if a card asks. Gives the plan's card. */
export async function spawning(banto: Banto, ...jobs: ({ id: string } & Record<string, unknown>)[]) {
  const { discord, agents } = banto;
  const request = `request ${++asked}.`;
  const before = agents.brain ?? (() => reply('Noted.'));
  agents.brain = when(
    [request, reply('Here is the plan.', { spawn: jobs.map((job) => ({ prompt: 'Do the work', ...job })) })],
    ['', before],
  );
  const answer = await discord.waitFor('Here is the plan.', { after: discord.say(request) });
  const card = await discord.waitFor(({ via, channel }) => via === 'bot' && channel === discord.ids.channel, {
    after: answer,
  });
  if (card.pinged.length > 0) discord.react(card, '✅');
  return card;
}

/** What the Brain is told when the plan that holds a job ends; with no job, the first plan. */
export async function summary({ model }: Banto, job = ''): Promise<string> {
  const ended = new RegExp(`^Every job of this plan has ended: (.*, )?${job}`, 'm');
  return (await model.waitFor((request) => !request.job && ended.test(request.last))).last;
}
