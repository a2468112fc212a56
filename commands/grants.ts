import { compose, say } from '../src/cards/compose.ts';
import { code } from '../src/cards/literal.ts';
import { scopeRows } from '../src/cards/scope.ts';
import { each, labelled, row, whole } from '../src/cards/table.ts';
import type { State } from '../src/core/state.ts';
import { define } from './parts/define.ts';
import { wrong } from './parts/options.ts';

const suggest = (state: State) => [...state.grants.keys()];

export const grants = define('grants', { revoke: { suggest } }, async (context, view, { revoke }) => {
  const { state, now, whence } = context;
  const { control, report, plan } = view.words;
  if (revoke !== undefined) {
    const facts = await context.submit({ type: 'revoke', grant: revoke, ...whence });
    return facts.some((fact) => fact.type === 'grant.ended' && fact.grant === revoke)
      ? say(control.revoked(code(revoke)))
      : wrong(view, control.noGrant(code(revoke)), suggest(state));
  }
  const current = [...state.grants.values()].filter(({ until }) => until > now);
  const rows = current.flatMap(({ id, until, jobs, scopes, outside }) => [
    row(0, whole(id)),
    row(1, report.until(view.time(until))),
    row(1, report.grantJobs(jobs)),
    ...scopeRows(scopes, view),
    ...labelled(1, plan.outside, each(outside)),
  ]);
  const head = current.length > 0 ? report.grants(current.length) : report.noGrants;
  return compose(view, { lines: [head], sections: [rows], file: 'grants.txt' });
});
