import { expect, test } from 'vitest';
import { asTyped } from '../../src/config/checkout.ts';
import { packageRoot } from '../../src/config/package-root.ts';

test.each([
  ['`banto start`', '`npm start`'],
  ['`banto demo`', '`npm run demo`'],
  ['`banto doctor --live`', '`npm run banto -- doctor --live`'],
  ['`claude setup-token`', '`npx @anthropic-ai/claude-code setup-token`'],
  ['`banto.yaml`', '`banto.yaml`'],
])('in a checkout, and only there, %s is %s', (text, typed) => {
  expect([asTyped(text, packageRoot), asTyped(text, '/elsewhere')]).toEqual([typed, text]);
});
