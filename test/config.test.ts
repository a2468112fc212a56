import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadConfig, watchConfig } from '../src/config.ts';
import { SetupError } from '../src/core/setup-error.ts';

const ENV = 'DISCORD_TOKEN=made-up-token\nDISCORD_CHANNEL_ID=1234567890123456789\nDISCORD_OWNER_IDS=11,22\n';

function setUp(files = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'banto-config-')));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const folder = join(home, 'bot');
  mkdirSync(folder);
  for (const [name, content] of Object.entries({ '.env': ENV, ...files })) writeFileSync(join(folder, name), content);
  return { home, folder, load: (env = {}) => loadConfig(folder, { HOME: home, ...env }) };
}

test('three variables are enough', () => {
  const { home, folder, load } = setUp();
  expect(load({ PATH: '/bin', TZ: 'Asia/Tokyo', ANTHROPIC_API_KEY: 'lying-about', XDG_RUNTIME_DIR: '/run/x' })).toEqual(
    {
      folder,
      home,
      store: join(folder, '.banto'),
      memory: join(folder, 'memory'),
      workspace: join(folder, 'workspace'),
      discord: { token: 'made-up-token', channelId: '1234567890123456789', owners: ['11', '22'] },
      web: {},
      lang: 'en',
      cli: {},
      prices: {},
      workers: { silenceSeconds: 30 },
      agentEnv: {},
      inherited: { PATH: '/bin', TZ: 'Asia/Tokyo' },
      hidden: [folder, home, '/run/x'],
      shared: { written: ['desktop'], real: [join(folder, 'workspace/desktop')] },
      resources: {},
      repos: {},
      limits: {
        jobs: 4,
        depth: 3,
        treeJobs: 20,
        relayTurns: 12,
        jobMinutes: 60,
        usdPerJob: 5,
        usdPerDay: 50,
        contextTokens: 60_000,
      },
      timeZone: 'Asia/Tokyo',
      retention: { stageDays: 7, historyDays: 30 },
      logLevel: 'info',
      secrets: ['made-up-token'],
    },
  );
});

test('banto.yaml sets the rest', () => {
  const { home, load } = setUp({
    '.env': `${ENV}DESIGN_TOKEN=design-secret\nAGENT_ANTHROPIC_BASE_URL=http://127.0.0.1:9\nOTHER_PROGRAM=a#b\n`,
    'banto.yaml': `
shared: [./desktop/, ~/Desktop]
resources:
  design-app:
    exclusive: yes
    mentions: [Illustrator, 1234567890123456789]
    env: DESIGN_TOKEN
    ports: ["8765"]
    sockets: ~/app.sock
    mcp:
      design: { type: http, url: "http://127.0.0.1:8765/mcp", headers: { Authorization: Bearer header-secret } }
      local: { command: serve, args: [--port, 80, --api-key, argument-secret], env: { DEBUG: 1 } }
  printer:
repos:
  ./code/site/: { check: npm test }
limits: { jobs: "2", usd_per_job: 2.50, depth: }
timezone: europe/london
quiet_hours: 23:00 - 7:00
heartbeat: 0 9 * * 1-5
`,
  });
  const config = load();
  expect(config).toMatchObject({
    shared: { written: ['desktop', '~/Desktop'], real: [join(home, 'bot/workspace/desktop'), join(home, 'Desktop')] },
    resources: {
      'design-app': {
        exclusive: true,
        mentions: ['Illustrator', '1234567890123456789'],
        access: {
          env: { DESIGN_TOKEN: 'design-secret' },
          ports: [8765],
          sockets: [join(home, 'app.sock')],
          mcp: { design: { type: 'http' }, local: { env: { DEBUG: '1' } } },
        },
      },
      printer: { exclusive: false },
    },
    agentEnv: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:9' },
    repos: { 'code/site': { check: 'npm test' } },
    limits: { jobs: 2, usdPerJob: 2.5, depth: 3 },
    timeZone: 'Europe/London',
    quietHours: { from: '23:00', to: '07:00' },
    heartbeat: '0 9 * * 1-5',
  });
  expect(config.secrets.toSorted()).toEqual([
    'Bearer header-secret',
    'argument-secret',
    'design-secret',
    'header-secret',
    'made-up-token',
  ]);
});

test.each([
  [{ DISCORD_CHANNEL_ID: '7' }, { discord: { channelId: '7' } }],
  [{ DISCORD_CHANNEL_ID: '' }, { discord: { channelId: '1234567890123456789' } }],
  [{ LANG: 'ja_JP.UTF-8' }, { lang: 'ja' }],
  [{ LANG: 'ja_JP.UTF-8', BANTO_LANG: 'EN' }, { lang: 'en' }],
  [{ AGENT_CLAUDE_CODE_OAUTH_TOKEN: 't' }, { limits: { usdPerJob: undefined, usdPerDay: undefined } }],
  [{ AGENT_CLAUDE_CODE_OAUTH_TOKEN: 't', AGENT_ANTHROPIC_API_KEY: 'k' }, { limits: { usdPerJob: 5, usdPerDay: 50 } }],
  [{ AGENT_CLAUDE_CODE_OAUTH_TOKEN: 't', AGENT_OPENAI_API_KEY: 'k' }, { limits: { usdPerJob: 5, usdPerDay: 50 } }],
  [{ BANTO_PORT: '0', BANTO_API_TOKEN: 'my-own-token' }, { web: { port: 0, token: 'my-own-token' } }],
  [{ BANTO_CODEX: '/opt/codex' }, { cli: { codex: '/opt/codex' } }],
  [{ BANTO_TRANSCRIBE_URL: 'http://127.0.0.1:9/v1' }, { transcription: { model: 'whisper-1' } }],
])('the environment %j', (env, expected) => {
  expect(setUp().load(env)).toMatchObject(expected);
});

test('with no token there is no Discord, and nothing is required', () => {
  expect(setUp({ '.env': 'DISCORD_TOKEN=\nDISCORD_CHANNEL_ID=7' }).load().discord).toBeUndefined();
});

test('cached tokens cost as much as others unless their price is given', () => {
  const yaml = 'prices:\n  a: { input: 1.50, output: 10 }\n  b-1.5: { input: 2, cached_input: 0, output: 8 }';
  expect(setUp({ 'banto.yaml': yaml }).load().prices).toEqual({
    a: { input: 1.5, cachedInput: 1.5, output: 10 },
    'b-1.5': { input: 2, cachedInput: 0, output: 8 },
  });
});

test.each([
  ['a byte-order mark and CRLF', `\uFEFF${ENV.replaceAll('\n', '\r\n')}`],
  ['quotes', ENV.replace(/=(.*)/g, '="$1"')],
  ['export', ENV.replace(/^(?=.)/gm, 'export ')],
  ['stray spaces', ENV.replace(/(.+)=(.*)/g, ' $1 = $2\u3000').replace(',', ' , ')],
  ['an empty value with a space after it', `BANTO_LANG= \n${ENV}`],
  ['an empty value with a comment after it', `BANTO_LANG= # en or ja\n${ENV}`],
  ["other programs' keys", `${ENV}DISCORD_CLIENT_ID=1\nDISCORD_TOKEN_2=x\n`],
])('.env with %s loads like a clean one', (_name, content) => {
  expect(setUp({ '.env': content }).load().discord).toEqual(setUp().load().discord);
});

test.each([
  ['.env', `${ENV}BANTO_LANGUAGE=ja`, /line 4: BANTO_LANGUAGE .* BANTO_LANG\?/],
  ['.env', `${ENV}AGENT_ANTROPIC_API_KEY=k`, /mean AGENT_ANTHROPIC_API_KEY/],
  ['.env', ENV.replace('IDS', 'ID'), /mean DISCORD_OWNER_IDS/],
  ['.env', ENV.replace('11', '@owner'), /DISCORD_OWNER_IDS.* Discord id/],
  ['.env', `${ENV}BANTO_LANG: ja`, /has no "="/],
  ['.env', `${ENV}AGENT_KEY=ab#cd`, /in quotes/],
  ['.env', `${ENV}AGENT_KEY="abcd`, /does not close/],
  ['.env', `${ENV}DISCORD_API_URL=http://127.0.0.1:9/api/v10`, /version/],
  ['.env', `${ENV}BANTO_PORT=70000`, /BANTO_PORT must be a port/],
  ['.env', `${ENV}BANTO_API_TOKEN=abc`, /BANTO_API_TOKEN must be/],
  ['.env', `${ENV}BANTO_WORKSPACE=.`, /Banto's own folder/],
  ['.env', `${ENV}BANTO_WORKSPACE=memory/x`, /memory\//],
  ['.env', Buffer.from(ENV, 'utf16le'), /not UTF-8/],
  ['banto.yaml', 'shared: desktop, ~/Desktop', /shared holds a comma/],
  ['banto.yaml', 'resources:\n  app:\n    mentions: Illustrator、イラレ', /app\.mentions holds a comma/],
  ['banto.yaml', Buffer.from([0x23, 0x93, 0xfa]), /not UTF-8/],
  ['banto.yaml', 'limit: { jobs: 2 }', /"limit". Did you mean "limits"/],
  ['banto.yaml', 'limits: { relayTurns: 2 }', /limits has no key "relayTurns". Did you mean "relay_turns"/],
  ['banto.yaml', 'limits: { jobs: 0 }', /limits.jobs must be a whole number/],
  ['banto.yaml', 'limits:\n\tjobs: 2', /not valid YAML.*line 2/],
  ['banto.yaml', 'shared: ["~"]', /shared \(~\) is or contains/],
  ['banto.yaml', 'shared: [../souls]', /souls\//],
  ['banto.yaml', 'resources: { a: { env: [DISCORD_TOKEN] } }', /own secrets/],
  ['banto.yaml', 'resources: { a: { env: [PATH] } }', /every agent/],
  ['banto.yaml', 'resources: { a: { env: [SHARED] } }', /every agent/],
  ['banto.yaml', 'resources: { a: { env: [ABSENT] } }', /ABSENT, which is not set/],
  ['banto.yml', 'shared: []', /Rename it/],
  ['banto.yaml', 'prices: { m: { input: 1 } }', /prices.m.output must be dollars/],
  ['banto.yaml', 'prices: { m: { input: -1, output: 1 } }', /prices.m.input must be dollars/],
  ['banto.yaml', 'timezone: Tokyo', /timezone must/],
  ['banto.yaml', 'quiet_hours: night', /quiet_hours must/],
  ['banto.yaml', 'heartbeat: 0 0 31 2 *', /heartbeat must/],
])('%s: %s is a fault', (name, content, message) => {
  const load = () => setUp({ [name]: content }).load({ PATH: '/bin', SHARED: 'a', AGENT_SHARED: 'b' });
  expect(load).toThrow(message);
  expect(load).toThrow(`${name}: `);
});

test('one error lists every fault', () => {
  const { load } = setUp({ '.env': 'DISCORD_TOKEN=a b\nBANTO_LANG=fr', 'banto.yaml': 'limits: { jobs: x, depth: y }' });
  expect(load).toThrow(SetupError);
  expect(load).toThrow(/TOKEN.*\n.*CHANNEL_ID.*\n.*OWNER_IDS.*\n.*BANTO_LANG.*\n.*jobs.*\n.*depth/);
});

test("a link does not hide that the workspace is Banto's folder", () => {
  const { folder, load } = setUp();
  symlinkSync(folder, join(folder, 'workspace'));
  expect(load).toThrow("Banto's own folder");
});

test('edits saved by rename are followed, and old secrets stay known', async () => {
  const { folder, home } = setUp({ 'banto.yaml': 'resources: { a: { env: OLD_KEY } }' });
  const seen = [];
  const note = (item) => seen.push(item);
  const env = { HOME: home, OLD_KEY: 'old-secret' };
  onTestFinished(watchConfig(loadConfig(folder, env), env, note, note));
  const save = (content) => {
    writeFileSync(join(folder, 'draft'), content);
    renameSync(join(folder, 'draft'), join(folder, 'banto.yaml'));
  };
  save('limits: { jobs: many }');
  await expect.poll(() => seen).toEqual([expect.stringContaining('limits.jobs')]);
  save('limits: { jobs: 9 }');
  await expect.poll(() => seen[1]).toMatchObject({ limits: { jobs: 9 }, secrets: ['made-up-token', 'old-secret'] });
});

test.each(['settings', 'phone'])('each banto.yaml in docs/%s.md loads as it stands', (page) => {
  const examples = [...readFileSync(`docs/${page}.md`, 'utf8').matchAll(/```yaml\n([^`]+)```/g)];
  expect(examples).not.toEqual([]);
  for (const [, yaml] of examples) expect(setUp({ 'banto.yaml': yaml }).load).not.toThrow();
});
