import { escapeMarkdown } from 'discord.js';
import type { Outbound } from '../../host/ports/surface.ts';
import { disarm } from './receipt.ts';
import { clip } from './split.ts';

const MIB = 1024 * 1024;
const FILE_BYTES = 10 * MIB;
/** Discord's 25 MiB a request, less room for the text and the form around the files. */
const MESSAGE_BYTES = 24 * MIB;
const FILES_A_MESSAGE = 10;
const MESSAGES = 5;

export type File = Outbound['files'][number];

/** Groups files into as many messages as Discord's limits need, and gives those that cannot go at all. */
export function packFiles(files: File[]): { batches: File[][]; leftOut: File[] } {
  const batches: File[][] = [];
  const leftOut: File[] = [];
  for (const file of files) {
    const last = batches.at(-1) ?? [];
    const bytes = last.reduce((sum, { data }) => sum + data.byteLength, file.data.byteLength);
    if (file.data.byteLength > FILE_BYTES) leftOut.push(file);
    else if (last.length > 0 && last.length < FILES_A_MESSAGE && bytes <= MESSAGE_BYTES) last.push(file);
    else if (batches.length < MESSAGES) batches.push([file]);
    else leftOut.push(file);
  }
  return { batches, leftOut };
}

/** One line that names files which are not attached, in signs that need no translation. */
export function leftOutLine(files: File[]): string {
  const size = ({ data }: File) => (data.byteLength < MIB ? '' : ` (${(data.byteLength / MIB).toFixed(1)} MiB)`);
  const names = files.map((file) => escapeMarkdown(file.name.replaceAll(/[\s`]+/g, ' ')) + size(file));
  return `🚫📎 ${disarm(clip(names.join(', '), 500))}`;
}
