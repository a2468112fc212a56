import { expect, test } from 'vitest';
import { redactBytes, redactor } from '../../src/host/secrets.ts';

const redact = redactor(['design_token-with.signs+and-length', '合言葉は山と川です']);
const filler = (length: number) => 'aB3'.repeat(length).slice(0, length);

test.each([
  ['a known value', 'design_token-with.signs+and-length'],
  ['one that Markdown has escaped', String.raw`design\_token\-with.signs+and\-length`],
  ['one in an address', encodeURIComponent('design_token-with.signs+and-length')],
  ['one in Japanese', '合言葉は山と川です'],
  ['an Anthropic key', `sk-ant-api03-${filler(40)}`],
  ['an OpenAI key', `sk-${filler(48)}`],
  ['a GitHub token', `ghp_${filler(36)}`],
  ['an AWS key id', `AKIA${'A1'.repeat(8)}`],
  ['a Google key', `AIza${filler(35)}`],
  ['a Slack token', `xoxb-${filler(30)}`],
  ['a Discord token', `M${filler(25)}.${filler(6)}.${filler(38)}`],
  ['a JWT', `eyJ${filler(20)}.eyJ${filler(40)}.${filler(30)}`],
  ['a private key', `-----BEGIN RSA PRIVATE KEY-----\n${filler(64)}\n${filler(64)}\n-----END RSA PRIVATE KEY-----`],
])('removes %s', (_, secret) => {
  expect(redact(`鍵は${secret}です (${secret})`)).toBe('鍵は[secret]です ([secret])');
});

test.each([
  ['design_token-with.si…', '[secret]…'],
  ['redis://default:hunter22@host:6379', 'redis://default:[secret]@host:6379'],
  [`Authorization: Bearer ${filler(30)}`, 'Authorization: Bearer [secret]'],
  [
    `https://discord.com/api/webhooks/123456789012345678/${filler(60)}`,
    'https://discord.com/api/webhooks/123456789012345678/[secret]',
  ],
])('%s keeps all but its secret', (text, filtered) => {
  expect(redact(text)).toBe(filtered);
});

test.each([
  'task-ant-colony-optimisation-notes.md',
  'sk-learn is a library',
  'commit 3f786850e387550fdab836ed7e6dc881de23001b',
  'http://localhost:8765/a@b',
  'Bearer of-very-bad-and-lengthy-news',
])('leaves %s alone', (text) => expect(redact(text)).toBe(text));

test.each([`sk-ant-api03-${filler(40)}`, `ghp_${filler(36)}`, `M${filler(25)}.${filler(6)}.${filler(38)}`])(
  '%s is removed from a log line, which stays JSON',
  (key) => {
    const line = redact(JSON.stringify({ text: `keys:\n${key}\t${key} "${key}" key%3D${key}` }));
    expect(JSON.parse(line).text).toMatch(/^keys:\n\[secret\].* "\[secret\]" key%3D\[secret\]$/);
    expect(line).not.toContain(key.slice(-12));
  },
);

test('a large file is filtered as it would be whole, wherever its pieces are cut', async () => {
  const pem = `-----BEGIN PRIVATE KEY-----\n${`${filler(64)}\n`.repeat(20)}-----END PRIVATE KEY-----`;
  for (const secret of [pem, '合言葉は山と川です', `ghp_${filler(36)}`]) {
    const text = `茶🍵${secret} `.repeat(600_000 / secret.length);
    expect((await redactBytes(redact, Buffer.from(text))).toString() === redact(text)).toBe(true);
  }
});

test('a file that is not UTF-8 loses its key and no other byte', async () => {
  const bytes = (middle) => Buffer.concat([Buffer.alloc(131_060, 0x82), Buffer.from(middle), Buffer.alloc(9, 0xa0)]);
  expect((await redactBytes(redact, bytes(`ghp_${filler(36)}`))).equals(bytes('[secret]'))).toBe(true);
});

test('a secret that begins another leaves nothing of the other, in whichever order they are given', () => {
  expect(redactor(['tea-house', 'tea-house-annex'])('tea-house-annex')).toBe('[secret]');
});
