import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { noting } from '../../config/faults.ts';
import { plain, readTextFile } from '../../config/text-file.ts';
import type { Protocol } from '../../core/prompts/briefing.ts';
import { SetupError } from '../../core/setup-error.ts';
import type { Soul } from '../../host/ports/souls.ts';
import { parseSoulFile } from './front-matter.ts';
import { readProgram } from './program.ts';

/** The Markdown files of a souls folder by name, each exactly as it was saved. */
export type SoulFiles = ReadonlyMap<string, string>;

/** The id of the agent that a file would hold. */
export const idOf = (name: string): string => name.slice(0, -'.md'.length).normalize('NFC');

/** Whether a file is the four blocks rather than an agent. */
export const isProtocol = (name: string): boolean => name.toLowerCase() === 'protocol.md';

/** Reads the souls and the protocol. Hidden files, such as an editor's locks, and READMEs are neither. */
export function readSoulFiles(folder: string): SoulFiles {
  let names: string[];
  try {
    names = readdirSync(folder).filter((name) => /^(?!\.|readme\.).+\.md$/i.test(name));
  } catch (error) {
    throw new SetupError(`souls/: cannot be read (${String(error)}). Make it a folder that this user can read.`);
  }
  const faults: string[] = [];
  const files = new Map<string, string>();
  for (const name of names.sort()) {
    const saved = noting(faults, () => readTextFile(join(folder, name), `souls/${name}`));
    if (saved !== undefined) files.set(name, saved);
  }
  if (faults.length > 0) throw new SetupError(faults.join('\n'));
  return files;
}

/** One soul, from the text of its file. */
export function parseSoul(name: string, saved: string, folder: string): Soul {
  const { fields, head, text, line } = parseSoulFile(plain(saved), `souls/${name}`);
  const { writes, scans, resources, network, model, tools, avatar, ...rest } = fields;
  return {
    ...rest,
    id: idOf(name),
    name: fields.name ?? idOf(name),
    defaults: { writes, scans, resources, network },
    model: model === 'inherit' ? undefined : model,
    tools: tools?.includes('*') ? undefined : tools,
    avatar: avatar === undefined || /^https?:\/\//.test(avatar) ? avatar : resolve(folder, avatar),
    program: readProgram(fields.backend, head, folder, `souls/${name}`),
    text,
    line,
  };
}

/** The whole set, or a SetupError with a line for each fault. */
export function parseSouls(files: SoulFiles, folder: string, packaged: string): { souls: Soul[]; protocol: Protocol } {
  const faults: string[] = [];
  const souls = [...files].flatMap(([name, saved]) =>
    isProtocol(name) ? [] : (noting(faults, () => parseSoul(name, saved, folder)) ?? []),
  );
  if (faults.length === 0 && !souls.some((soul) => soul.role === 'brain')) {
    const or = folder === packaged ? '' : `, or copy in Banto's own souls from ${packaged}`;
    faults.push(`souls/: no soul is a Brain. Put "role: brain" in the front matter of one${or}.`);
  }
  faults.push(...clashes(souls), ...souls.flatMap(avatarFaults));
  const own = [...files].find(([name]) => isProtocol(name))?.[1];
  // In a checkout the folder is the packaged one, so there is no other protocol to fall back on.
  const fix =
    folder === packaged
      ? "`git restore souls/protocol.md` brings back Banto's own."
      : "Delete the file to use Banto's own.";
  const protocol = noting(faults, () =>
    parseProtocol(own ?? readTextFile(join(packaged, 'protocol.md'), 'the packaged protocol.md'), fix),
  );
  if (!protocol || faults.length > 0) throw new SetupError(faults.join('\n'));
  return { souls, protocol };
}

function avatarFaults({ id, avatar }: Soul): string[] {
  if (!avatar?.startsWith('/')) return [];
  try {
    if (statSync(avatar).isFile()) return [];
  } catch {
    // Whatever the cause, the fix is the same.
  }
  return [`souls/${id}.md: avatar ${avatar} is not a file. Give an image's path from souls/, or an https:// address.`];
}

/** People address an agent by its id or its name, and a channel answers to one Brain. */
function clashes(souls: Soul[]): string[] {
  const holders = new Map<string, Soul>();
  return souls.flatMap((soul) => {
    const names = new Set([soul.id, soul.name].map((name) => name.normalize('NFKC').toLowerCase()));
    const claims = [...names].map((name) => `the name "${name}"`);
    if (soul.role === 'brain' && soul.channel) claims.push(`the channel ${soul.channel}`);
    return claims.flatMap((claim) => {
      const holder = holders.get(claim);
      if (holder)
        return [`souls/${soul.id}.md: ${claim} already belongs to souls/${holder.id}.md. Change one of them.`];
      holders.set(claim, soul);
      return [];
    });
  });
}

function parseProtocol(saved: string | undefined, fix: string): Protocol {
  if (saved === undefined) throw new SetupError(`souls/protocol.md: is missing. ${fix}`);
  const blocks: string[][] = [];
  let fenced = false;
  for (const line of plain(saved).split('\n')) {
    if (/^\s*(```|~~~)/.test(line)) fenced = !fenced;
    if (!fenced && /^ {0,3}##\s/.test(line)) blocks.push([]);
    blocks.at(-1)?.push(line);
  }
  const [alongside, destructive, instructions, passOn] = blocks.map((block) => block.join('\n').trim());
  if (alongside && destructive && instructions && passOn && blocks.length === 4) {
    return { alongside, destructive, instructions, passOn };
  }
  throw new SetupError(
    `souls/protocol.md: has ${blocks.length} "##" headings and needs four, in this order: who runs alongside you, no destructive operations, who may instruct you, pass it on. ${fix}`,
  );
}
