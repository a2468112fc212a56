import { packageRoot } from './package-root.ts';

/** Text with its `banto …` commands as they are typed in that folder: a checkout has no `banto` on the `PATH`. */
export const asTyped = (text: string, folder: string): string =>
  folder === packageRoot
    ? text.replaceAll('`banto start`', '`npm start`').replace(/(?<=[`"])banto (?=[a-z])/g, 'npm run banto -- ')
    : text;
