import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Seen, startDiscord } from './discord/index.ts';
import { claudeCli, type ModelRequest, reply, type Script, startModel } from './model/index.ts';

const checkout = fileURLToPath(new URL('../..', import.meta.url));

/** The built program. */
export const program = join(checkout, 'dist/main.js');

export type Setup = {
  /** Files in the workspace, by path. */
  files?: Record<string, string | Uint8Array>;
  /** Souls beside the packaged ones, or in their place, by file stem. */
  souls?: Record<string, string>;
  yaml?: string;
  /** More lines for `.env`. */
  env?: Record<string, string>;
  /** An installed copy to run, in place of the checkout's build. */
  program?: string;
  /** The program's `PATH`. */
  path?: string;
  discord?: Parameters<typeof startDiscord>[0];
  /** Leaves Discord out of the settings. */
  consoleOnly?: boolean;
};

export type Banto = Awaited<ReturnType<typeof createBanto>>;

/** The id of the Brain or overseer that a request is for. */
export const agentOf = (request: ModelRequest) =>
  request.job ? undefined : /Your id is (\S+)\. /.exec(request.system)?.[1];

const printedLink = (child: ChildProcess) =>
  new Promise<string>((resolve) => {
    let printed = '';
    child.stderr?.on('data', (chunk) => {
      const link = /http\S+key=\w+(?=\s)/.exec((printed += chunk));
      if (link) resolve(link[0]);
    });
  });

/** A fresh folder for the built program, with a loopback Discord and a scripted model. Nothing runs until `start`. */
export async function createBanto({
  files = {},
  souls,
  yaml,
  env,
  path = process.env.PATH,
  discord: options,
  consoleOnly = false,
  program: bin = program,
}: Setup = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'banto-')));
  const folder = join(root, 'shop');
  const home = join(root, 'home');
  const workspace = join(folder, 'workspace');
  /** Scripts by agent id, and by job id; `*` stands for any other job. */
  const agents: Record<string, Script> = {};
  const jobs: Record<string, Script> = {};
  const discord = await startDiscord(options);
  const model = await startModel((request) => {
    const script = request.job ? (jobs[request.job] ?? jobs['*']) : agents[agentOf(request) ?? ''];
    return script ? script(request) : reply('Noted.');
  });

  function put(file: string, content: string | Uint8Array) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
  mkdirSync(home);
  const variables = {
    ...(consoleOnly ? { DISCORD_API_URL: discord.env.DISCORD_API_URL } : discord.env),
    BANTO_CLAUDE: claudeCli,
    BANTO_LANG: 'en',
    BANTO_PORT: '0',
    AGENT_ANTHROPIC_BASE_URL: model.url,
    AGENT_ANTHROPIC_API_KEY: model.env.ANTHROPIC_API_KEY,
    ...env,
  };
  put(
    join(folder, '.env'),
    Object.entries(variables)
      .map(([key, value]) => `${key}=${value}\n`)
      .join(''),
  );
  if (yaml !== undefined) put(join(folder, 'banto.yaml'), yaml);
  if (souls) cpSync(join(checkout, 'souls'), join(folder, 'souls'), { recursive: true });
  for (const [id, text] of Object.entries(souls ?? {})) put(join(folder, 'souls', `${id}.md`), text);
  for (const [file, content] of Object.entries(files)) put(join(workspace, file), content);

  let running: { child: ChildProcess; exited: Promise<number | null> } | undefined;
  let output = '';
  let link = '';

  /** Starts a process, and does not wait for it. */
  function launch(args = ['start'], more: Record<string, string> = {}) {
    const child = spawn(process.execPath, [bin, ...args], {
      cwd: folder,
      env: { PATH: path, HOME: home, TZ: 'UTC', ...more },
    });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    return { child, exited: once(child, 'close').then(([code]) => code as number | null) };
  }

  async function end(signal: NodeJS.Signals) {
    const { child, exited } = running ?? {};
    running = undefined;
    child?.kill(signal);
    const code = await exited;
    discord.gateway.drop({ resume: false });
    return code;
  }

  return {
    root,
    folder,
    home,
    workspace,
    discord,
    model,
    agents,
    jobs,
    launch,
    /** Starts the program, and resolves once it is connected and hears what is said. */
    async start(more?: Record<string, string>) {
      const seen = discord.requests.length;
      running = launch(['start'], more);
      const died = running.exited.then((code) => Promise.reject(new Error(`Banto exited with ${code}:\n${output}`)));
      const registered = () => discord.requests.slice(seen).some(({ line }) => /^PUT .*commands$/.test(line));
      const connected = consoleOnly || discord.until(() => discord.gateway.connected() && registered());
      [link] = await Promise.race([Promise.all([printedLink(running.child), connected]), died]);
    },
    /** The console's link, as the latest start printed it. */
    link: () => link,
    /** The address and the token of the API. */
    api: (): { url: string; token: string } => JSON.parse(readFileSync(join(folder, '.banto/api.json'), 'utf8')),
    pid: () => running?.child.pid,
    exited: () => running?.exited,
    stop: () => end('SIGTERM'),
    kill: () => end('SIGKILL'),
    /** Everything that the program has printed. */
    output: () => output,

    /** A file of the workspace; undefined when it is not there. */
    read: (file: string) =>
      existsSync(join(workspace, file)) ? readFileSync(join(workspace, file), 'utf8') : undefined,
    write: (file: string, content: string | Uint8Array) => put(join(workspace, file), content),
    /** The model requests of one agent or job. */
    requestsOf: (id: string) => model.requests.filter((request) => (request.job ?? agentOf(request)) === id),
    /** The first card that has its reactions on, and matches. */
    card: (wanted: string | RegExp = '', after?: Seen) =>
      discord.waitFor(
        ({ reactions, content }) => reactions.some(({ emoji }) => emoji === '❌') && content.match(wanted),
        { after },
      ),
    /** The id of the thread with that name. */
    thread: async (name: string) =>
      (await discord.until(() => discord.threads().find((thread) => thread.name === name))).id,
    /** The posts that rang the owner's phone. */
    pings: () => discord.posts().filter(({ pinged }) => pinged.length > 0),

    async close() {
      await end('SIGKILL');
      await discord.close();
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
      await model.close();
    },
  };
}
