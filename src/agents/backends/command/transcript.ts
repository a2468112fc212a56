import { join } from 'node:path';
import { z } from 'zod';
import type { Prompt } from '../../../host/ports/agents.ts';
import { parseLine } from '../../process/output.ts';
import { readHomeFile, writeHomeFile } from '../home-files.ts';

const FILE = '.banto-turns.json';
const turns = z.array(z.object({ input: z.string(), reply: z.string() }));

export type Turns = z.infer<typeof turns>;

/** The turns of a job's earlier runs; none when there is no whole record of them. */
export async function loadTurns(home: string): Promise<Turns> {
  const saved = await readHomeFile(join(home, FILE)).catch(() => '');
  return parseLine(turns, saved.toString()) ?? [];
}

/** Keeps a job's turns for its next run. */
export const saveTurns = (home: string, taken: Turns): Promise<void> =>
  writeHomeFile(home, FILE, JSON.stringify(taken));

/** A message as text alone. The agent is told of images, so that it does not answer as if there were none. */
export const inputOf = ({ text, images = [] }: Prompt): string =>
  images.length === 0 ? text : `${text}\n\n(Images attached: ${images.length}. You cannot see them; say so.)`;

/** What a program reads: the whole conversation, each part under a line that says whose it is. */
export function promptOf(system: string, taken: Turns, input: string): string {
  const earlier = taken.flatMap((turn) => [part('user', turn.input), part('assistant', turn.reply)]);
  return [part('system', system), ...earlier, part('user', input)].join('\n');
}

// No text can pass for the start of another part.
const part = (role: string, text: string) =>
  `[${role}]\n${text.replaceAll(/^(?=[ \t\\]*\[(?:system|user|assistant)\])/gim, '\\')}\n`;
