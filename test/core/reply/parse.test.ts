import { expect, test } from 'vitest';
import { ALLOWED } from '../../../src/core/reply/actions.ts';
import { describeFormat } from '../../../src/core/reply/format.ts';
import { LONGEST_REPLY, parseReply } from '../../../src/core/reply/parse.ts';

const json = '{"cancel": [{"id": "a"}]}';
const cancel = { cancel: [{ id: 'a' }] };

test.each([
  ['the format itself', `---RESPONSE---\nHi\n---ACTIONS---\n${json}\n---END---`],
  ['a fence round the JSON', `---RESPONSE---\nHi\n---ACTIONS---\n\`\`\`json\n${json}\n\`\`\`\n---END---`],
  ['a fence round everything', `\`\`\`\n---RESPONSE---\nHi\n---ACTIONS---\n${json}\n---END---\n\`\`\``],
  ['no END', `---RESPONSE---\nHi\n---ACTIONS---\n${json}`],
  ['no END, and a fence', `---RESPONSE---\nHi\n---ACTIONS---\n\`\`\`\n${json}\n\`\`\``],
  ['no RESPONSE', `Hi\n---ACTIONS---\n${json}\n---END---`],
  ['CRLF', `---RESPONSE---\r\nHi\r\n---ACTIONS---\r\n${json}\r\n---END---\r\n`],
  ['bold and spaced markers', `**--- RESPONSE ---**\nHi\n**--- ACTIONS ---**\n${json}\n**--- END ---**`],
  ['thoughts before and words after', `Let me think.\n---RESPONSE---\nHi\n---ACTIONS---\n${json}\n---END---\nBye`],
  ['one line', `---RESPONSE--- Hi ---ACTIONS--- ${json} ---END---`],
  ['the blocks in the other order', `---ACTIONS---\n${json}\n---RESPONSE---\nHi\n---END---`],
  ['a bare entry', '---RESPONSE---\nHi\n---ACTIONS---\n{"cancel": "a"}'],
  ['blank actions beside it', '---RESPONSE---\nHi\n---ACTIONS---\n{"cancel": ["a"], "spawn": [], "message": null}'],
])('reads %s', (_, text) => {
  expect(parseReply(text, 'brain')).toEqual({ prose: 'Hi', actions: cancel });
});

test.each([
  ['plain prose', 'Just words.'],
  ['prose that names a marker', 'Put it after ---ACTIONS--- and it runs.'],
  ['prose that is one code block', '```json\n{"a": 1}\n```'],
])('%s has no actions, and stays whole', (_, text) => {
  expect(parseReply(text, 'brain')).toEqual({ prose: text, actions: {} });
});

test('an example in the prose does not run, and the real block does', () => {
  const prose = 'Like so:\n```\n---ACTIONS---\n{"cancel": ["example"]}\n---END---\n```';
  expect(parseReply(`---RESPONSE---\n${prose}\n---END---`, 'brain')).toEqual({ prose, actions: {} });
  expect(parseReply(prose, 'brain')).toMatchObject({ actions: {}, problem: expect.stringContaining('unfenced') });
  expect(parseReply(`---RESPONSE---\n${prose}\n---ACTIONS---\n${json}\n---END---`, 'brain')).toEqual({
    prose,
    actions: cancel,
  });
});

test('a fence left open in the prose does not swallow the actions', () => {
  expect(parseReply(`---RESPONSE---\n\`\`\`sh\nls\n---ACTIONS---\n${json}\n---END---`, 'brain').actions).toEqual(
    cancel,
  );
});

test('markers and fences inside a JSON string are only text', () => {
  const content = '```\n---ACTIONS---\n{}\n---END---\n';
  const text = `---RESPONSE---\nHi\n---ACTIONS---\n${JSON.stringify({ write_files: [{ path: 'a.md', content }] })}\n---END---`;
  expect(parseReply(text, 'brain').actions).toEqual({ write_files: [{ path: 'a.md', content }] });
});

test.each([
  ['{"spawn": [', /not valid JSON/],
  ['[{"spawn": []}]', /one JSON object/],
  ['{"launch": [{"id": "a"}]}', /"launch" is not an action of yours.*spawn/],
  ['{"patch_soul": [{"agents": ["brain"], "text": "x", "why": "y"}]}', /"patch_soul" is not an action of yours/],
  ['{"__proto__": {"spawn": 1}}', /"__proto__" is not an action/],
  ['{"spawn": [{"id": "a"}]}', /spawn\.0\.prompt/],
  ['{"spawn": [{"id": "../a", "prompt": "x"}]}', /spawn\.0\.id/],
  ['{"spawn": [{"id": "a", "prompt": "x", "write": ["b/"]}]}', /"write"/],
  [JSON.stringify({ cancel: Array(201).fill('a') }), /200/],
  ['{}\n---END---\n---ACTIONS---\n{}', /more than one/],
])('%s goes back with the reason', (actions, reason) => {
  expect(parseReply(`---RESPONSE---\nHi\n---ACTIONS---\n${actions}\n---END---`, 'brain')).toEqual({
    prose: 'Hi',
    actions: {},
    problem: expect.stringMatching(reason),
  });
});

test('actions that are put in the prose, with no block for them, go back too', () => {
  expect(parseReply('Done.\n```json\n{"outputs": ["a.md"]}\n```', 'job').problem).toMatch(/---ACTIONS---/);
});

test('a reply past the limit is refused unread', () => {
  expect(parseReply('a'.repeat(LONGEST_REPLY + 1), 'brain').problem).toMatch(/longer than/);
});

test('random scraps of the format never throw, and give only allowed actions', () => {
  const scraps = [
    '---RESPONSE---',
    '---ACTIONS---',
    '---END---',
    '\n',
    '\n',
    '```',
    '{',
    '}',
    '[',
    ']',
    '"spawn":',
    '"ask":',
    '"x"',
    json,
    ' ',
    '-',
    '\ud800',
    'null',
    ',',
  ];
  let seed = 7;
  const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  for (let round = 0; round < 5000; round++) {
    const text = Array.from({ length: random(24) }, () => scraps[random(scraps.length)]).join('');
    expect(ALLOWED.brain).toEqual(expect.arrayContaining(Object.keys(parseReply(text, 'brain').actions)));
  }
});

// Were any of these quadratic, it would take hours, and the test would time out.
test.each(['-', ' ', '\n', '`', '```\n', '---END---\n', '---ACTIONS--- ', '---ACTIONS---\n', '[', '#*'])(
  'a reply full of %j is read',
  (scrap) => {
    const filler = scrap.repeat(Math.floor((LONGEST_REPLY - 50) / scrap.length));
    for (const text of [filler, `---ACTIONS---\n${filler}x`]) expect(parseReply(text, 'brain').actions).toEqual({});
  },
);

test.each(['brain', 'overseer', 'job'] as const)('the format that a %s reads lists exactly its actions', (speaker) => {
  expect([...describeFormat(speaker).matchAll(/^"(\w+)": /gm)].map(([, name]) => name)).toEqual(ALLOWED[speaker]);
});
