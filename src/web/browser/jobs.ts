import type { Board, JobView } from '../wire.ts';
import { type Child, h, part } from './dom.ts';
import { runCommand } from './server.ts';
import { update } from './store.ts';
import { showLatest } from './timeline.ts';
import { words } from './words.ts';

/** Runs a button's command, and goes to its answer: the button itself is about to move or vanish. */
async function act(name: string, options: Record<string, string>): Promise<void> {
  if (!(await runCommand(name, options))) return;
  update({ pane: 'chat' });
  showLatest();
  part('scroller').focus();
}

function jobItem({ id, task, status, tone, doing, room, actions, children }: JobView): Child {
  const button = (action: JobView['actions'][number]) => {
    const label = words().actions[action];
    const onclick = () => {
      if (action !== 'undo' || confirm(words().reallyUndo(id))) void act(action, { job: id });
    };
    return h('button', { 'data-key': action, class: 'quiet', 'aria-label': `${label} ${id}`, onclick }, label);
  };
  return h(
    'li',
    { 'data-key': id },
    h(
      'div',
      { class: 'job', 'data-tone': tone },
      h('span', { class: 'dot' }),
      room ? h('a', { class: 'name', href: `#${room}` }, id) : h('span', { class: 'name' }, id),
      h('span', { class: 'actions' }, actions.map(button)),
      h('p', { title: task }, h('span', { class: 'status' }, status), ` · ${doing || task}`),
    ),
    tree(children),
  );
}

const tree = (jobs: JobView[]): Child => jobs.length > 0 && h('ul', { class: 'tree' }, jobs.map(jobItem));

/** The live jobs, each under its parent, and then the latest to have ended. */
export function jobsSection({ live, ended }: Board['jobs']): HTMLElement {
  const w = words();
  const stopAll = h('button', { class: 'quiet', onclick: () => void act('stop', {}) }, w.stopAll);
  return h(
    'section',
    { 'aria-label': w.jobs },
    h('header', {}, h('h2', {}, w.jobs), live.length > 0 && stopAll),
    h('div', {}, tree(live) || h('p', { class: 'faint' }, w.noJobs)),
    ended.length > 0 && h('div', { class: 'ended' }, h('h3', {}, w.ended), tree(ended)),
  );
}
