import { commands } from '../../commands/index.ts';
import { apply } from '../../src/core/apply.ts';
import { NO_LEGWORK } from '../../src/core/conversation/legwork.ts';
import { decide } from '../../src/core/decide.ts';
import type { Choice } from '../../src/core/post/choice.ts';
import { openCards } from '../../src/core/post/outbox.ts';
import { initialState } from '../../src/core/state.ts';
import { NOW, OWNER, settings, target } from '../cards/samples.ts';

/** The real rules with an owner at the keyboard; the test plays the models and the workspace. */
export function openDesk(lang = 'en') {
  const raw = new Map();
  const desk = { state: initialState, now: NOW, submit, run, suggest, say, brain, answer, spawn, finish };

  function submit(input) {
    const facts = decide(desk.state, input, desk.now);
    desk.state = facts.reduce(apply, desk.state);
    return facts;
  }

  function command(name) {
    return commands.find((each) => each.name === name);
  }

  async function run(name, options = {}, channel?) {
    const context = {
      state: desk.state,
      now: desk.now,
      lang,
      commands,
      whence: { user: OWNER, channel },
      submit: async (input) => submit(input),
      memory: async (agent) => ({ memory: `${agent} likes tea`, tasks: '' }),
      rawReply: async (id) => raw.get(id),
    };
    return command(name).run(context, options);
  }

  function suggest(name) {
    return command(name).options[0].suggest(desk.state);
  }

  function outcome(id, prose, actions, usd) {
    const text = `---RESPONSE---\n${prose}\n---ACTIONS---\n${JSON.stringify(actions)}\n---END---`;
    raw.set(id, text);
    return { ok: true, text, denied: [], usage: { usd, contextTokens: 5000 } };
  }

  function say(text) {
    const nothing = { spoken: [], forwarded: [], files: [], images: [], skipped: [] };
    submit({
      type: 'heard',
      user: OWNER,
      name: 'Aoi',
      ref: `m${desk.state.serial}`,
      bookmark: 'main',
      text,
      ...nothing,
    });
  }

  /** An agent answers the turn that it is in, or else a new message. */
  function brain(actions, { agent = 'brain', prose = 'Right.', legwork = {}, usd } = {}) {
    const conversation = `${agent}@main`;
    if (!desk.state.conversations.get(conversation)?.turn) say(`${agent}: please`);
    const { id } = desk.state.conversations.get(conversation).turn.run;
    submit({ type: 'replied', conversation, agent, run: id, outcome: outcome(id, prose, actions, usd) });
    submit({ type: 'legwork', conversation, legwork: { ...NO_LEGWORK, ...legwork } });
  }

  function surveys(jobs) {
    return jobs.map(({ id }) => ({ ok: true, writes: [target(`jobs/${id}/`)], edits: [], scans: [], found: [] }));
  }

  /** Answers the open card, and does the chore that follows with `result`. */
  function answer(choice: Choice, result?) {
    const [card] = openCards(desk.state);
    submit({ type: 'shown', post: card.id, revision: 0, refs: [card.id] });
    const facts = submit({ type: 'answered', ref: card.id, answers: [{ choice, user: OWNER }] });
    for (const { id, chore } of facts.filter(({ type }) => type === 'chore.owed'))
      submit({ type: 'done', done: { kind: chore.kind, id, chore, result: result ?? surveys(chore.drafts) } });
  }

  function spawn(jobs, choice: Choice | 'later' = 'yes') {
    brain({ spawn: jobs.map((job) => ({ prompt: `Do ${job.id}`, ...job })) }, { legwork: { surveys: surveys(jobs) } });
    if (choice !== 'later' && openCards(desk.state).length > 0) answer(choice);
  }

  function finish(job, actions = {}, usd?) {
    const { id } = desk.state.jobs.get(job).run;
    const none = { trespasses: [], trespassCount: 0 };
    submit({ type: 'ran', job, run: id, outcome: outcome(id, 'Here.', actions, usd), ...none });
    const files = [{ path: `jobs/${job}/out.md`, status: 'unclaimed', claimed: false }];
    const verdict = { files, counts: { unclaimed: 1 }, failedClaims: 0, ...none };
    submit({ type: 'published', job, verdict, enclosures: [], surveys: surveys(actions.spawn ?? []) });
  }

  submit({ type: 'booted', settings });
  submit({ type: 'linked', link: 'live' });
  return desk;
}
