import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { shown } from '../../../src/core/plan/scope.ts';
import { createPlaces } from '../../../src/workspace/places.ts';
import { createSurveyor } from '../../../src/workspace/survey/survey.ts';

export const SHEET = '1aBcDeFgHiJkLmNoPqRsTuVwXyZ0123456789_-abcde';

/** A workspace with these files, in a home whose Desktop is shared. */
export function workspaceWith(files = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'banto-survey-')));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const root = join(home, 'work');
  for (const [path, content] of Object.entries({ 'old/kept.txt': 'x', ...files })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  const mentions = { design: ['Illustrator', 'localhost:8765', 'イラレ'], none: [] };
  const surveyor = createSurveyor({ mentions }, createPlaces({ root, home, shared: [join(home, 'Desktop')] }));
  const soul = { file: 'souls/worker.md', text: '', line: 1 };
  const survey = async (prompt, job = {}) =>
    (await surveyor.survey([{ prompt, soul, writes: [], edits: [], scans: [], ...job }]))[0];
  const describe = (finding) => {
    if (finding.target) return `${finding.kind === 'edit' ? 'edit ' : ''}${shown(finding.target).replace(home, '~')}`;
    if (finding.sheet) return `sheet ${finding.sheet.id.replace(SHEET, 'ID')} ${finding.sheet.tab ?? '*'}`;
    return `${finding.why ?? finding.kind} ${finding.what ?? finding.path ?? finding.name}`;
  };
  return {
    root,
    survey,
    /** Each finding in a few words; a bare path is a write. */
    found: async (prompt, job) => (await survey(prompt, job)).found.map(describe),
    located: async (prompt, job) => (await survey(prompt, job)).found.map((one) => `${describe(one)} @ ${one.at}`),
  };
}

/** What is found when the prompt says to run this script. */
export const foundIn = (name, source) => workspaceWith({ [`tools/${name}`]: source }).found(`Run tools/${name}.`);
