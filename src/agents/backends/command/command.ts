import type { SoulCli } from '../../../host/ports/souls.ts';
import { FailureError, noCredential } from '../../failure.ts';
import { namedFiles } from '../../sandbox/paths.ts';
import type { Backend, BackendOptions, Site } from '../backend.ts';
import { findCli, readKey } from '../setup.ts';
import { converse, type Runner } from './dialogue.ts';
import { loadTurns, saveTurns } from './transcript.ts';

/** The backend for any program that reads a prompt on stdin and prints a reply. It runs only in a sandbox. */
export function createCommand({ env, searchPath }: BackendOptions): Backend {
  async function read(soul: SoulCli) {
    const file = `souls/${soul.id}.md`;
    if (!soul.program) throw new Error(`${file} has no command.`);
    const { command, api } = soul.program;
    const [name = '', ...args] = typeof command === 'string' ? ['/bin/sh', '-c', command] : command;
    const cli = await findCli(`The command of ${file}`, name, searchPath, 'Install it, or correct `command` there.');
    const key = api?.keyEnv === undefined ? undefined : readKey(env, api.keyEnv);
    return { ...soul.program, file, key, argv: [cli, ...args] };
  }

  async function prepare(soul: SoulCli, site: Site, onSign?: () => void): Promise<Runner> {
    const { file, argv, api, key, ports } = await read(soul);
    if (site.sandbox.kind === 'none') {
      throw new Error(`The command of ${file} runs only inside a sandbox: ${site.sandbox.why}`);
    }
    const fix = `Set AGENT_${api?.keyEnv ?? '<NAME>'} in .env, as \`api.key_env\` in ${file} names it, and restart Banto.`;
    if (api?.keyEnv && !key) {
      throw new FailureError(noCredential(fix));
    }
    const gateway =
      api &&
      (await site.serveOnPort({
        url: new URL(api.url),
        key,
        proxyEnv: env,
        watch: (answer) => answer.on('data', () => onSign?.()),
      }));
    const own = gateway ? { [api.urlEnv]: gateway.url, ...(api.keyEnv && { [api.keyEnv]: gateway.standIn }) } : {};
    const programs = await namedFiles(argv.flatMap(wordsOf));
    return {
      title: `The command of ${file}`,
      fix,
      start: () => site.start(argv, own, { programs, ports }),
      refused: () => gateway?.refused(),
      onSign,
    };
  }

  return {
    trustedChat: false,
    async verify(soul) {
      await read(soul);
    },

    chat: async ({ soul, system, history = [] }, site) => converse(await prepare(soul, site), system, history),

    async work({ soul, system, access, onProgress }, site) {
      if (soul.tools ?? soul.disallowedTools) {
        throw new Error(`Banto can't limit a command's tools. Take that limit out of souls/${soul.id}.md.`);
      }
      const [server] = Object.keys(access.mcp);
      if (server) throw new Error(`A command can't be given the MCP server ${server}. Use a soul on another backend.`);
      const runner = await prepare(soul, site, () => onProgress({ steps: 0, doing: '' }));
      const earlier = await loadTurns(site.home);
      const dialogue = converse(runner, system, earlier, (turns) => saveTurns(site.home, turns));
      return { dialogue, resumed: earlier.length > 0 };
    },
  };
}

// Any argument may itself be a shell line, as in `[sh, -c, /path/to/script --flag]`.
const wordsOf = (line: string): string[] => [
  line,
  ...[...line.matchAll(/'([^']*)'|"([^"]*)"|[^\s'";|&<>()]+/g)].map(([word, a, b]) => a ?? b ?? word),
];
