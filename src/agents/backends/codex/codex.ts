import { z } from 'zod';
import type { Price } from '../../../host/ports/agents.ts';
import type { Backend, BackendOptions, Site } from '../backend.ts';
import { writeHomeFile } from '../home-files.ts';
import { findCli } from '../setup.ts';
import { configFile, KEY_VARIABLE, LIST_MODELS, narrowCatalog } from './config.ts';
import { converse, type Thread } from './dialogue.ts';
import { connect, type Server } from './server.ts';
import { type Tools, toolsFor } from './tools.ts';
import { openMeter, readApi } from './upstream.ts';

const INSTALL = 'Install it with `npm install -g @openai/codex`, or set BANTO_CODEX to its path.';

const opened = z.object({ thread: z.object({ id: z.string() }), model: z.string() });
const listed = z.object({ data: z.array(z.object({ id: z.string() })) });

type Options = BackendOptions & { cli: string | undefined; priceOf: (model: string) => Price | undefined };

/** The backend for Codex, which is driven through its app server. */
export function createCodex({ cli, env, searchPath, priceOf }: Options): Backend {
  const find = () => findCli('Codex', cli || 'codex', searchPath, INSTALL);

  async function start(site: Site, tools?: Tools, budgetUsd?: number) {
    const program = await find();
    // A job could turn a folder inside its home into a link, so the settings go at the top.
    const own = { CODEX_HOME: site.home, NO_COLOR: '1' };
    const listing = await site.start([program, ...LIST_MODELS], own);
    const catalog = await site.save('models.json', await narrowCatalog(listing, tools));
    const meter = await openMeter(site, env, budgetUsd);
    await writeHomeFile(site.home, 'config.toml', configFile({ url: meter.url, catalog, cwd: site.cwd, tools }));
    const server = connect(await site.start([program, 'app-server'], { ...own, [KEY_VARIABLE]: meter.standIn }));
    await server.call('initialize', { clientInfo: { name: 'banto', version: '1' } });
    return { server, meter };
  }

  /** Opens a thread, and files `said` in it with no model call. */
  async function openThread(server: Server, method: string, params: object, said: object[]): Promise<Thread> {
    const { thread, model } = opened.parse(await server.call(method, { approvalPolicy: 'never', ...params }));
    if (said.length > 0) await server.call('thread/inject_items', { threadId: thread.id, items: said });
    return { id: thread.id, price: () => priceOf(model) };
  }

  return {
    trustedChat: false,

    async verify() {
      await find();
      readApi(env);
    },

    async chat({ soul, system, history = [] }, site) {
      const { server, meter } = await start(site);
      const params = { model: soul.model, baseInstructions: system, sandbox: 'read-only', ephemeral: true };
      const said = history.flatMap(({ input, reply }) => [message('user', input), message('assistant', reply)]);
      return converse(server, meter, { site, thread: await openThread(server, 'thread/start', params, said) });
    },

    async work(run, site) {
      if (site.sandbox.kind === 'none') {
        throw new Error(`A Codex job works through a shell, so it needs a sandbox: ${site.sandbox.why}`);
      }
      const tools = toolsFor(run);
      const { server, meter } = await start(site, tools, run.budgetUsd);
      // A thread is listed only once it has a message, and so the briefing.
      const threadId = listed.parse(await server.call('thread/list', { limit: 1 })).data[0]?.id;
      // Banto's sandbox is round the whole CLI, and Codex's own would not nest in it.
      const params = { model: run.soul.model, cwd: site.cwd, sandbox: 'danger-full-access' };
      const briefed = { ...params, developerInstructions: run.system, config: { mcp_servers: tools.mcp } };
      // A resumed thread keeps its first instructions, so the present ones are said again.
      const renewed = [message('developer', `These replace your earlier instructions from Banto.\n\n${run.system}`)];
      const thread = threadId
        ? await openThread(server, 'thread/resume', { ...briefed, threadId, excludeTurns: true }, renewed)
        : await openThread(server, 'thread/start', briefed, []);
      const dialogue = converse(server, meter, { site, thread, onProgress: run.onProgress });
      return { dialogue, resumed: threadId !== undefined };
    },
  };
}

const message = (role: string, text: string) => ({
  type: 'message',
  role,
  content: [{ type: role === 'assistant' ? 'output_text' : 'input_text', text: text.toWellFormed() }],
});
