import { join } from 'node:path';
import type { SoulCli } from '../../../host/ports/souls.ts';
import { FailureError, noCredential } from '../../failure.ts';
import { stagger } from '../../process/stagger.ts';
import type { Backend, BackendOptions, Site } from '../backend.ts';
import { findCli } from '../setup.ts';
import { CREDENTIALS_FIX, credentialsIn, readUpstream } from './credentials.ts';
import { converse } from './dialogue.ts';
import { searchAdvice, toolsFor } from './tools.ts';
import { findContext } from './transcript.ts';

const DEFAULT_MODEL = 'sonnet';
const INSTALL = 'Install it with `npm install -g @anthropic-ai/claude-code`, or set BANTO_CLAUDE to its path.';

/** Each gives way to an `AGENT_` variable of the same name. */
const DEFAULT_ENV = {
  CLAUDE_CODE_MAX_RETRIES: '2',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
  // Otherwise the git status goes in front of the first message.
  CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: '1',
  // A job ends with its reply, so the notice that a background task has finished would never come.
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
  CLAUDE_CODE_EAGER_FLUSH: '1',
  DISABLE_AUTOUPDATER: '1',
};

/** The backend for Claude Code. */
export function createClaude(options: BackendOptions & { cli: string | undefined }): Backend {
  const find = () => findCli('Claude Code', options.cli || 'claude', options.searchPath, INSTALL);
  const credentials = credentialsIn(options.env);
  const inTurn = stagger();
  const defaults = Object.fromEntries(Object.entries(DEFAULT_ENV).filter(([name]) => !(name in options.env)));

  async function start(site: Site, soul: SoulCli, flags: string[], env: Record<string, string>) {
    const cli = await find();
    if (credentials.length === 0) throw new FailureError(noCredential(CREDENTIALS_FIX));
    const command = [
      [cli, '-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
      // A folder's own hooks, MCP servers and commands must not run.
      ['--setting-sources', '', '--strict-mcp-config', '--disable-slash-commands'],
      [`--model=${soul.model ?? DEFAULT_MODEL}`, ...flags],
    ].flat();
    const folders = { CLAUDE_CONFIG_DIR: configOf(site), CLAUDE_CODE_TMPDIR: join(site.home, 'tmp') };
    return inTurn(() => site.start(command, { ...defaults, ...folders, ...env }));
  }

  return {
    trustedChat: true,

    async verify() {
      await find();
      readUpstream(options.env);
    },

    async chat({ soul, system, history }, site) {
      // A soul may have come to this backend since the start.
      readUpstream(options.env);
      const prompt = await site.save('system.md', system);
      const flags = ['--tools', '', '--system-prompt-file', prompt, '--no-session-persistence'];
      // Banto rotates a long context itself, and a Brain has no use for a description of this machine.
      const child = await start(site, soul, flags, { DISABLE_COMPACT: '1', CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO: '1' });
      return converse(child, { cwd: site.home, history });
    },

    async work(run, site) {
      const sandboxed = site.sandbox.kind !== 'none';
      const gateway = await site.serveOnSocket(readUpstream(options.env));
      const { tools, allow, deny } = await toolsFor(run, sandboxed);
      // The CLI's rule for signing commits would also go in front of the first message.
      const settings = { permissions: { allow, deny }, attribution: { commit: '', pr: '' } };
      const [context, prompt, settingsFile, mcpFile, shellFile] = await Promise.all([
        findContext(configOf(site)),
        site.save('system.md', `${run.system}\n\n${searchAdvice(run.view)}`.trimEnd()),
        site.save('settings.json', JSON.stringify(settings)),
        site.save('mcp.json', JSON.stringify({ mcpServers: run.access.mcp })),
        // With the stand-in, a script or a second CLI would call the model outside the job's budget.
        site.save('shell.sh', `unset ${credentials.join(' ')}\n`),
      ]);
      const flags = [
        ['--tools', tools.join(','), '--settings', settingsFile],
        // The CLI asks about some calls even of an allowed tool, such as `cd build && rm -rf *`. A sandbox makes them
        // safe, and the stage then shows what was tried; without one, nothing but its rules may say yes.
        sandboxed
          ? ['--permission-mode', 'manual', '--permission-prompt-tool', 'stdio']
          : ['--permission-mode', 'dontAsk'],
        ['--mcp-config', mcpFile, '--append-system-prompt-file', prompt, '--system-prompt-snapshot', 'off'],
        // A long reply is a sign of life while it is still being written.
        ['--include-partial-messages', ...context.flags],
        run.budgetUsd === undefined ? [] : ['--max-budget-usd', String(run.budgetUsd)],
      ].flat();
      const child = await start(site, run.soul, flags, {
        ...Object.fromEntries(credentials.map((name) => [name, gateway.standIn])),
        ANTHROPIC_UNIX_SOCKET: gateway.path,
        ANTHROPIC_BASE_URL: 'http://localhost',
        CLAUDE_ENV_FILE: shellFile,
      });
      const dialogue = converse(child, { cwd: run.view.cwd, granted: allow, onProgress: run.onProgress });
      return { dialogue, resumed: context.resumed };
    },
  };
}

const configOf = (site: Site) => join(site.home, '.claude');
