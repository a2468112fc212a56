import { watch } from 'node:fs';

// One save is several events, and between them the file may be absent or empty.
const SETTLE_MS = 150;

type Listeners = { wanted(name: string): boolean; onChange(): void; onInvalid(message: string): void };

/** Calls back once changes to a folder's files have settled. It watches the folder, as editors save by rename. */
export function watchFolder(folder: string, listeners: Listeners): () => void {
  const failed = (error: unknown) =>
    listeners.onInvalid(`${folder}: cannot be watched (${String(error)}). Restart Banto after an edit there.`);
  let timer: NodeJS.Timeout | undefined;
  try {
    const watcher = watch(folder, { persistent: false }, (_event, name) => {
      if (name !== null && !listeners.wanted(name)) return;
      clearTimeout(timer);
      timer = setTimeout(() => listeners.onChange(), SETTLE_MS).unref();
    }).on('error', failed);
    return () => {
      clearTimeout(timer);
      watcher.close();
    };
  } catch (error) {
    failed(error);
    return () => {};
  }
}
