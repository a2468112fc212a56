import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type AgentsOptions, createAgents } from '../../src/agents/agents.ts';
import type { Run } from '../../src/host/ports/agents.ts';
import type { Soul } from '../../src/host/ports/souls.ts';
import { bash, claudeCli, codexCli, commandCli, type Script, startModel, steps } from '../support/model/index.ts';

export const never = new AbortController().signal;
export const noAccess = { env: {}, mcp: {}, sockets: [], ports: [] };
export const soul: Soul = {
  id: 'worker',
  name: 'Worker',
  description: '',
  role: 'worker',
  backend: 'claude',
  defaults: {},
  text: '',
  line: 1,
};

/** A PNG image. */
export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

/** A folder that lasts for the test. */
export function temporary(): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'agents-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  return root;
}

/** Writes a file, and the folders above it. One that starts with `#!` can be run. */
export function put(file: string, content: string): string {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content, { mode: content.startsWith('#!') ? 0o755 : 0o644 });
  return file;
}

/** The ids of live processes with this text in their command line. */
export const processesWith = (text: string): number[] =>
  readdirSync('/proc').flatMap((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(text) ? Number(pid) : [];
    } catch {
      return [];
    }
  });

/** Banto's folder inside a user's home, with a workspace and a stage mounted over its `out`, and a scripted model. */
export async function setUp(script?: Script, options: Partial<AgentsOptions> = {}, root = temporary()) {
  const model = await startModel(script);
  const banto = join(root, 'banto');
  const workspace = join(banto, 'workspace');
  const stage = join(banto, '.banto/stage');
  const home = join(banto, '.banto/home');
  for (const folder of [join(workspace, 'out'), stage, home]) mkdirSync(folder, { recursive: true });
  put(join(banto, '.env'), 'DISCORD_TOKEN=private');
  put(join(workspace, 'notes.md'), 'existing notes');
  const settings = {
    cli: { claude: claudeCli, codex: codexCli },
    inherited: { PATH: `/usr/bin:/bin:${dirname(process.execPath)}` },
    hidden: [banto, root],
    scratch: join(banto, '.banto/scratch'),
    ...options,
    env: {
      ...model.env,
      ...model.codexEnv,
      MODEL_KEY: 'made-up-key-for-a-command',
      CLAUDE_CODE_MAX_RETRIES: '0',
      ...options.env,
    },
  };
  const agents = await createAgents({ ...settings, log: { debug() {}, info() {}, warn() {}, error() {} } });
  onTestFinished(async () => {
    await agents.close();
    await model.close();
  });
  const folders = [
    { source: workspace, target: workspace, writable: false },
    { source: stage, target: join(workspace, 'out'), writable: true },
  ];
  const view = { cwd: workspace, folders, home };
  const job: Run = {
    key: 'run',
    soul,
    system: 'Be careful.',
    briefing: 'Job: demo\nDo it.',
    view,
    network: false,
    access: noAccess,
    onProgress() {},
  };
  const run = (changes: Partial<Run> = {}, signal = never) => agents.run({ ...job, ...changes }, signal);

  /** What a job's shell prints for a command. */
  async function shell(command: string, changes: Partial<Run> = {}): Promise<string> {
    model.script = steps(bash(command), ({ results }) => results[0]?.text ?? '');
    const outcome = await run({ view: { ...view, home: mkdtempSync(home) }, ...changes });
    if (!outcome.ok) throw new Error(outcome.failure.detail);
    return outcome.text;
  }

  /** A soul on that backend that reaches this model. */
  function on(backend: string, changes: Partial<Soul> = {}): Soul {
    const api = { url: model.url, urlEnv: 'MODEL_URL', keyEnv: 'MODEL_KEY' };
    const program = backend === 'command' ? { command: commandCli, ports: [], api } : undefined;
    return { ...soul, backend, program, ...changes };
  }

  return { agents, model, on, settings, root, banto, workspace, stage, view, job, run, shell };
}
