import { compose } from '../src/cards/compose.ts';
import { quoted, row, section } from '../src/cards/table.ts';
import { talkers } from '../src/core/roster.ts';
import { define } from './parts/define.ts';
import { agentFor, idsOf } from './parts/options.ts';

export const memory = define(
  'memory',
  { agent: { suggest: ({ settings }) => idsOf(talkers(settings)) } },
  async (context, view, values) => {
    const { report } = view.words;
    const agent = agentFor(context, view, talkers(context.state.settings), values.agent);
    if ('text' in agent) return agent;
    const { memory: notes, tasks } = await context.memory(agent.id);
    const file = (name: string, text: string) => section(name, text.trim() ? quoted(text) : [row(0, report.empty)]);
    return compose(view, {
      lines: [report.memory(view.agent(agent.id))],
      sections: [file('MEMORY.md', notes), file('TASKS.md', tasks)],
      file: { name: 'memory.md', text: `[MEMORY.md]\n${notes}\n\n[TASKS.md]\n${tasks}\n` },
    });
  },
);
