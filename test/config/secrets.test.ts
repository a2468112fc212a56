import { expect, test } from 'vitest';
import { secretsIn } from '../../src/config/secrets.ts';

test.each([
  ['ANTHROPIC_API_KEY', 'made-up', false, ['made-up']],
  ['ANTHROPIC_MODEL', 'claude-sonnet-4-5-20250929', false, []],
  ['ANTHROPIC_BASE_URL', 'https://gateway.example/v1', false, []],
  ['MAX_THINKING_TOKENS', '128000', false, []],
  ['GH', 'x0a1b2c3d4e5f6a7b8c9', false, ['x0a1b2c3d4e5f6a7b8c9']],
  ['ANTHROPIC_CUSTOM_HEADERS', 'X-Gate: open-sesame', false, ['X-Gate: open-sesame', 'open-sesame']],
  ['DATABASE', 'postgres://app:p%40ss+word@db/app', true, ['p%40ss+word', 'p@ss+word']],
  ['NOTIFY', 'https://chat.example/hook/a1b2c3d4e5f6a7b8c9?key=sesame', true, ['sesame', 'a1b2c3d4e5f6a7b8c9']],
  ['LICENCE', 'AB12-CD34-EF56', true, ['AB12-CD34-EF56']],
  ['MODE', 'production', true, []],
  ['Accept', 'application/json', true, []],
  ['DATA', '/srv/design/files', true, []],
  ['DEBUG', '1', true, []],
])('%s=%s', (name, value, guarded, secrets) => {
  expect(secretsIn(name, value, guarded)).toEqual(secrets);
});
