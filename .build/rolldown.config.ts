import { chmodSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'rolldown';

/** Installed as they are, and loaded only when used. The rest is bundled, since loading several hundred modules would double the start-up. */
const EXTERNAL = ['bullmq', 'ioredis', 'tar-stream', '@clack/prompts'];
/** Optional drivers of @keyv/sqlite and the gateway's optional compression, none of which Banto uses. */
const UNUSED = ['better-sqlite3', 'bun:sqlite', 'zlib-sync'];

/** Writes the licence of every bundled package beside the bundle. */
const licences = (file: string): Plugin => ({
  name: 'licences',
  writeBundle() {
    const folders = [...this.getModuleIds()].flatMap((id) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []);
    const texts = [...new Set(folders)].sort().map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      const text = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
      return `${name} ${version} (${license})\n\n${text ? readFileSync(join(folder, text), 'utf8') : ''}`;
    });
    writeFileSync(file, texts.join('\n\n'));
  },
});

export default defineConfig([
  {
    input: 'src/main.ts',
    platform: 'node',
    external: [...EXTERNAL, ...UNUSED],
    resolve: { alias: { 'discord.js': join(import.meta.dirname, 'discord.ts') } },
    // V8 keeps every source in memory, at two bytes a character if it has one that is not ASCII.
    output: { dir: 'dist', cleanDir: true, comments: false, charset: 'ascii' },
    plugins: [
      licences('dist/LICENSES.txt'),
      { name: 'executable', writeBundle: () => chmodSync('dist/main.js', 0o755) },
    ],
  },
  {
    input: { console: 'src/web/browser/main.ts' },
    platform: 'browser',
    output: { dir: 'dist/web', comments: false },
    plugins: [
      licences('dist/web/LICENSES.txt'),
      { name: 'assets', writeBundle: () => cpSync('src/web/assets', 'dist/web', { recursive: true }) },
    ],
  },
]);
