import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { claudeCli, type Model } from '../../support/model/index.ts';

const COMMON =
  '-p --input-format stream-json --output-format stream-json --verbose --strict-mcp-config --disable-slash-commands --model sonnet';
const TOOLS = 'Bash,Read,Write,Edit,Glob,Grep';
const FLAGS = {
  brain: ['--tools', '', '--system-prompt', 'Be brief.', '--no-session-persistence'],
  job: ['--tools', TOOLS, '--allowedTools', TOOLS],
};

/** The bare CLI, with nothing round it. */
export function bareCli(model: Model, as: keyof typeof FLAGS) {
  const home = mkdtempSync(join(tmpdir(), 'banto-floor-'));
  const env = { ...model.env, PATH: process.env.PATH, HOME: home, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
  const child = spawn(claudeCli, [...COMMON.split(' '), '--setting-sources', '', ...FLAGS[as]], { cwd: home, env });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    /** Resolves at the turn's result. */
    async ask(content: string) {
      child.stdin.write(
        `${JSON.stringify({ type: 'user', message: { role: 'user', content }, client_composed: true })}\n`,
      );
      while (JSON.parse((await lines.next()).value).type !== 'result');
    },
    async close() {
      child.stdin.end();
      await once(child, 'close');
      rmSync(home, { recursive: true });
    },
  };
}
