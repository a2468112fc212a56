import { join } from 'node:path';
import { packageRoot } from './package-root.ts';

const COMMAND = /(?<=[`"])banto (?=[a-z])/g;

/** Text with its commands as they are typed in that folder: only a global install puts `banto` on the `PATH`. */
export function asTyped(text: string, folder: string): string {
  if (packageRoot === join(folder, 'node_modules/banto')) return text.replace(COMMAND, 'npx banto ');
  if (packageRoot !== folder) return text;
  return text
    .replaceAll('`banto start`', '`npm start`')
    .replaceAll('`banto demo`', '`npm run demo`')
    .replaceAll('`claude setup-token`', '`npx @anthropic-ai/claude-code setup-token`')
    .replace(COMMAND, 'npm run banto -- ');
}
