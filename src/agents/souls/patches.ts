import { mkdir, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { noting } from '../../config/faults.ts';
import { readTextFile } from '../../config/text-file.ts';
import { SetupError } from '../../core/setup-error.ts';
import type { SoulPatch, Souls } from '../../host/ports/souls.ts';
import { diffOf, type Edit, editOf, sameChange, withoutEdit } from './edit.ts';
import { idOf, isProtocol, parseSoul, parseSouls, readSoulFiles, type SoulFiles } from './folder.ts';

/** Saved before any soul is touched, so that a repeat after a crash finishes the same work. */
type Kept = { edits: Edit[]; done: boolean; undoing?: Edit[]; restored?: string[] };

type Folders = { folder: string; packaged: string; store: string };

/** Drafts, applies and takes back patches. Calls must not overlap. */
export function createPatches({ folder, packaged, store }: Folders): Omit<Souls, 'all' | 'protocol'> {
  const keptFile = (key: string) => join(store, 'patches', `${encodeURIComponent(key)}.json`);
  const current = (name: string) => noting([], () => readTextFile(join(folder, name), name));
  const load = (files: SoulFiles, edits: Edit[]) =>
    parseSouls(new Map([...files, ...edits.map(({ name, after }) => [name, after] as const)]), folder, packaged);

  async function keep(key: string, kept: Kept): Promise<void> {
    await mkdir(dirname(keptFile(key)), { recursive: true });
    await replaceFile(keptFile(key), JSON.stringify(kept));
  }

  function recall(key: string): Promise<Kept | undefined> {
    return readFile(keptFile(key), 'utf8').then(
      (json) => JSON.parse(json) as Kept,
      (error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? undefined : Promise.reject(error)),
    );
  }

  function plan(agents: string[], patch: SoulPatch): { ok: true; edits: Edit[] } | { ok: false; reason: string } {
    const faults: string[] = [];
    const edits = noting(faults, () => {
      const files = readSoulFiles(folder);
      const planned = [...new Set(agents)].map((agent) => {
        if (isProtocol(`${agent}.md`)) throw new SetupError('protocol.md cannot be patched. Only the owner edits it.');
        const file = [...files].find(([name]) => idOf(name) === agent);
        if (!file) throw new SetupError(`There is no soul with the id "${agent}".`);
        return editOf(...file, patch);
      });
      if (planned.length === 0) throw new SetupError('The patch names no agent.');
      load(files, planned);
      return planned;
    });
    return edits ? { ok: true, edits } : { ok: false, reason: faults.join('\n') };
  }

  /** The edits that take others back, leaving out a soul that has moved on too far or would no longer load. */
  function reversals(edits: Edit[]): Edit[] {
    return edits.flatMap((edit) => {
      const before = current(edit.name);
      const after = before === undefined ? undefined : withoutEdit(before, edit);
      if (before === undefined || after === undefined) return [];
      return noting([], () => parseSoul(edit.name, after, folder)) ? [{ name: edit.name, before, after }] : [];
    });
  }

  /** Writes each file that is still as its edit found it, and gives the edits that now hold. */
  async function carryOut(edits: Edit[]): Promise<Edit[]> {
    for (const { name, before, after } of edits) {
      if (current(name) !== before || before === after) continue;
      const real = await realpath(join(folder, name));
      await replaceFile(real, after, (await stat(real)).mode);
    }
    return edits.filter(({ name, after }) => current(name) === after);
  }

  return {
    async draft(agents, patch) {
      const planned = plan(agents, patch);
      return planned.ok ? { ok: true, diff: diffOf(planned.edits) } : planned;
    },

    async patch(key, agents, patch, diff) {
      const kept = await recall(key);
      if (kept?.done) return { ok: true };
      const planned = kept ? ({ ok: true, edits: kept.edits } as const) : plan(agents, patch);
      if (!planned.ok) return planned;
      const { edits } = planned;
      let reason = 'A soul has changed since the patch was drafted, so it is no longer the change that was approved.';
      if (!sameChange(diff, diffOf(edits))) return { ok: false, reason };
      await keep(key, { edits, done: false });
      const held = await carryOut(edits).catch((error: Error) => {
        reason = `A soul could not be saved: ${error.message}`;
        return [];
      });
      if (held.length === edits.length) {
        await keep(key, { edits, done: true });
        return { ok: true };
      }
      await carryOut(reversals(edits));
      await rm(keptFile(key));
      return { ok: false, reason };
    },

    async around(key, agent) {
      const edit = (await recall(key))?.edits.find(({ name }) => idOf(name) === agent);
      if (!edit) throw new Error(`The patch ${key} did not change ${agent}.`);
      return { before: parseSoul(edit.name, edit.before, folder), after: parseSoul(edit.name, edit.after, folder) };
    },

    async unpatch(key) {
      const kept = await recall(key);
      if (!kept) return { restored: [], skipped: [] };
      let { undoing, restored = [] } = kept;
      if (!undoing) {
        // A soul that was skipped is tried again, as the later change may have been taken back since.
        const edits = reversals(kept.edits.filter(({ name }) => !restored.includes(idOf(name))));
        const loads = (changes: Edit[]) => noting([], () => load(readSoulFiles(folder), changes)) !== undefined;
        undoing = loads(edits) || !loads([]) ? edits : [];
        await keep(key, { ...kept, undoing });
      }
      restored = [...restored, ...(await carryOut(undoing)).map(({ name }) => idOf(name))];
      await keep(key, { ...kept, undoing: undefined, restored });
      return { restored, skipped: kept.edits.map(({ name }) => idOf(name)).filter((id) => !restored.includes(id)) };
    },
  };
}

async function replaceFile(file: string, content: string, mode?: number): Promise<void> {
  const temporary = join(dirname(file), `.${basename(file)}.tmp`);
  await rm(temporary, { force: true });
  await writeFile(temporary, content, { mode, flush: true });
  await rename(temporary, file);
}
