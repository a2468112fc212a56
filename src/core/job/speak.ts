import { type Deed, refused } from '../conversation/deed.ts';
import type { Decision } from '../decision.ts';
import { caveats, followUp } from '../mismatch/alert.ts';
import { logRun } from '../oversight/activity.ts';
import { relay } from '../oversight/relay.ts';
import { post } from '../post/outbox.ts';
import { roomOf } from './mail.ts';

/** Sends a report's messages, and posts its prose with the receipt. `done` has what its other actions did. */
export function speak(d: Decision, id: string, done: Deed[], order = d.state.serial): void {
  const job = d.state.jobs.get(id);
  if (!job?.report) return;
  const { report, soul: agent, origin: address, cause } = job;
  const { raw, contextTokens, actions, objection, earlier } = report;
  const room = roomOf(d.state, id);
  const acted = [...done, ...(job.stopping ? [] : relay(d, { agent, job: id, address, cause }, actions.message ?? []))];
  if (actions.spawn && !report.drafted) acted.push(refused('spawn', 'It came with ask or blocked.'));
  const deeds = [...acted, ...caveats(report, acted)];
  if (report.prose || deeds.length > 0)
    post(d, room, { kind: 'said', agent, job: id, text: report.prose, deeds, enclosures: [] }, 'silent', { order });
  logRun(d, agent, { raw, job: id, contextTokens, actions, deeds, fault: objection }, earlier.length === 0);
  if (!job.stopping) followUp(d, { agent, room, address, cause, reply: report, earlier, deeds });
}
