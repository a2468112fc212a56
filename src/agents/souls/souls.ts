import { existsSync } from 'node:fs';
import { cp, rename, rm } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { noting } from '../../config/faults.ts';
import { watchFolder } from '../../config/watch.ts';
import type { Souls } from '../../host/ports/souls.ts';
import { parseSouls, readSoulFiles } from './folder.ts';
import { createPatches } from './patches.ts';

type SoulsOptions = {
  /** The `souls/` folder. */
  folder: string;
  /** Copied in when `folder` is absent. */
  packaged: string;
  /** Patches keep their old files in `patches/` below it. */
  store: string;
  /** Called when the set has changed, by an edit or a patch. */
  onChange(): void;
  /** Called once for each broken state of the folder, while the last good set stays. */
  onInvalid(message: string): void;
};

/** Loads the souls and follows their changes. Rejects with a SetupError that lists every fault. */
export async function openSouls(options: SoulsOptions): Promise<Souls & { close(): void }> {
  const { folder, packaged } = options;
  if (!existsSync(folder)) {
    // Half a copy would pass for the owner's own folder at the next start.
    await rm(`${folder}.partial`, { recursive: true, force: true });
    await cp(packaged, `${folder}.partial`, { recursive: true });
    await rename(`${folder}.partial`, folder);
  }
  const load = () => parseSouls(readSoulFiles(folder), folder, packaged);
  let loaded = load();
  let complaint = '';

  function reload(): void {
    const faults: string[] = [];
    const next = noting(faults, load);
    const message = faults.join('\n');
    if (!next && message !== complaint) options.onInvalid(message);
    complaint = message;
    if (!next || isDeepStrictEqual(next, loaded)) return;
    loaded = next;
    options.onChange();
  }

  // Work on the folder goes in turn, so that no reload sees half a patch.
  let last: Promise<unknown> = Promise.resolve();
  function inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  }

  const patches = createPatches(options);
  return {
    all: () => loaded.souls,
    protocol: () => loaded.protocol,
    draft: (agents, patch) => inTurn(() => patches.draft(agents, patch)),
    patch: (key, agents, patch, diff) => inTurn(() => patches.patch(key, agents, patch, diff).finally(reload)),
    around: (key, agent) => inTurn(() => patches.around(key, agent)),
    unpatch: (key) => inTurn(() => patches.unpatch(key).finally(reload)),
    close: watchFolder(folder, {
      wanted: (name) => !name.startsWith('.'),
      onChange: () => void inTurn(reload),
      onInvalid: (message) => options.onInvalid(message),
    }),
  };
}
