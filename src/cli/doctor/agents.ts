import { existsSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { createAgents } from '../../agents/agents.ts';
import { moveInto } from '../../agents/environment.ts';
import { finishesIn, launch } from '../../agents/process/launch.ts';
import { which } from '../../agents/process/which.ts';
import { chooseSandbox } from '../../agents/sandbox/choose.ts';
import { makeFolder } from '../../agents/scratch.ts';
import { lackingCredentials } from '../../config/credentials.ts';
import { programAt, realPlace } from '../../config/folders.ts';
import { SetupError } from '../../core/setup-error.ts';
import { silent } from '../../host/ports/log.ts';
import type { Soul } from '../../host/ports/souls.ts';
import { about, type Finding } from './finding.ts';
import type { Subject } from './subject.ts';

const VERSION_MS = 20_000;
const TURN_MS = 60_000;
const APPARMOR_RULE = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';

const CLIS = new Map([
  ['claude', { title: 'Claude Code', setting: 'BANTO_CLAUDE', from: '@anthropic-ai/claude-code' }],
  ['codex', { title: 'Codex', setting: 'BANTO_CODEX', from: '@openai/codex' }],
]);

const searchPathOf = ({ agentEnv, inherited }: Subject) => agentEnv.PATH ?? inherited.PATH;

/** For each backend in use: whether its CLI runs, and whether one real turn of its model comes back. */
export async function checkBackends(subject: Subject): Promise<Finding[]> {
  const { words, runnable } = subject;
  const brainsFirst = runnable.toSorted((a, b) => Number(b.role === 'brain') - Number(a.role === 'brain'));
  // Each soul with a command of its own is a backend of its own.
  const groups = Map.groupBy(brainsFirst, ({ id, backend }) => (CLIS.has(backend) ? backend : `${backend}: ${id}`));
  const findings: Finding[] = [];
  for (const [name, [soul]] of groups) {
    if (!soul) continue;
    const title = words.titles.turn(name);
    const cli = await checkCli(subject, soul.backend);
    if (cli) findings.push(cli.finding);
    if (cli && cli.finding.status !== 'ok') findings.push(about(title).unknown(words.needs(cli.finding.title)));
    else findings.push(await checkTurn(subject, title, soul, cli?.path));
  }
  return findings;
}

async function checkCli(subject: Subject, backend: string): Promise<{ finding: Finding; path?: string } | undefined> {
  const { words, env, inherited, scratch } = subject;
  const cli = CLIS.get(backend);
  if (!cli) return undefined;
  const report = about(cli.title);
  if (subject.doubted(cli.setting)) return { finding: report.unknown(words.needs(words.titles.settings)) };
  const name = env[cli.setting] ?? backend;
  const path = await which(programAt(name, subject), searchPathOf(subject));
  const fix = words.install(cli.from, cli.setting);
  if (!path) return { finding: report.fail(`${words.noCli(name)} ${fix}`) };

  const { path: cwd } = await makeFolder(scratch);
  const own = { ...inherited, PATH: searchPathOf(subject) ?? '', ...(await moveInto(cwd)) };
  const child = launch({ command: [path, '--version'], cwd, env: own });
  const printed = text(child.stdout).catch(() => '');
  if (!(await finishesIn(VERSION_MS, child.gone))) await child.end(0);
  const { code, stderr } = await child.gone;
  const version = /\d+\.\d+\.\d+\S*/.exec(await printed)?.[0];
  if (code !== 0) return { finding: report.fail(`${words.brokenCli(path, stderr.slice(-300))} ${fix}`) };
  return { finding: report.ok(`${version ?? words.noVersion} (${path})`), path };
}

async function checkTurn(subject: Subject, title: string, soul: Soul, path?: string): Promise<Finding> {
  const { words, agentEnv: env, inherited, hidden, scratch } = subject;
  const report = about(title);
  // With a slip in the line of a gateway's address, its key would go to the provider.
  if (subject.doubted('AGENT_')) return report.unknown(words.needs(words.titles.settings));
  const options = { cli: { [soul.backend]: path }, souls: [soul], env, inherited, hidden, scratch, log: silent };
  const agents = await createAgents(options).catch((error: unknown) => {
    if (error instanceof SetupError) return error;
    throw error;
  });
  if (agents instanceof SetupError) return report.fail(agents.message);
  try {
    const session = agents.open({ soul, system: 'This is a test of the connection. Answer with the one word OK.' });
    const outcome = await session.ask({ text: 'Are you there?' }, AbortSignal.timeout(TURN_MS));
    if (outcome.ok) return report.ok(words.answered(soul.id));
    const { kind, detail } = outcome.failure;
    if (kind === 'aborted') return report.fail(words.noAnswer(TURN_MS / 1000));
    if (kind === 'usage-limit' || kind === 'overloaded') return report.fail(`${detail}\n${words.tryLater}`);
    const keys = lackingCredentials(soul.backend, env);
    if (kind === 'credentials' && keys.length > 0) return report.fail(words.noCredential(keys));
    return report.fail(`${detail}\n${kind === 'credentials' ? words.fixCredential : words.fixModel(soul.id)}`);
  } finally {
    await agents.close();
  }
}

/** Whether the sandbox passes the self-test that every start runs. */
export async function checkSandbox(subject: Subject): Promise<Finding[]> {
  const { words, hidden, scratch } = subject;
  const report = about(words.titles.sandbox);
  const searchPath = searchPathOf(subject);
  const { status } = await chooseSandbox({ hidden, searchPath, scratch });
  if (status.kind !== 'none') return [report.ok(words.sandboxHolds(status.kind))];
  const bwrap = await which('bwrap', searchPath);
  const restricted = existsSync(APPARMOR_RULE) && readFileSync(APPARMOR_RULE, 'utf8').trim() === '1';
  const profile = `abi <abi/4.0>,\nprofile bwrap "${bwrap ? realPlace(bwrap) : '/usr/bin/bwrap'}" flags=(unconfined) {\n  userns,\n}`;
  const ubuntu = bwrap || restricted ? [words.appArmor, profile] : [];
  return [report.fail([status.why, words.noShell, ...ubuntu].join('\n'))];
}
