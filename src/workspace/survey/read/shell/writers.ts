import { basename } from 'node:path';
import { concat, UNKNOWN } from '../../text.ts';
import type { Notes } from '../notes.ts';

type Command = { args: string[]; operands: string[]; notes: Notes };

/** The value that follows an option. */
export const option = (args: string[], name: RegExp) => args.find((_, index) => name.test(args[index - 1] ?? ''));

function copy({ args, operands, notes }: Command): void {
  const folder = option(args, /^(-t|--target-directory)$/);
  if (folder) return notes.write(folder, { shape: 'folder' });
  if (args.some((arg) => /^(-[a-z]*[rRa][a-z]*|--recursive)$/.test(arg))) return last({ args, operands, notes });
  for (const source of operands.slice(0, -1)) notes.write(operands.at(-1), { into: basename(source) });
}

function last({ operands, notes }: Command): void {
  if (operands.length > 1) notes.write(operands.at(-1));
}

/** A cloud's command, of which only some subcommands copy. */
function transfer(command: Command): void {
  if (command.operands.slice(0, 2).some((word) => /^(cp|mv|copy|sync|rsync)$/.test(word))) last(command);
}

function each({ operands, notes }: Command): void {
  for (const path of operands) notes.write(path, { shape: 'file' });
}

function inPlace({ args, notes }: Command): void {
  if (!args.some((arg) => /^(-[a-zE]{0,3}i|--in-place)/.test(arg))) return;
  const isProgramOption = (arg = '') => /^-[a-zE]*[ef]$/.test(arg);
  const words = args.filter((arg, index) => arg !== '' && !arg.startsWith('-') && !isProgramOption(args[index - 1]));
  each({ args, notes, operands: args.some(isProgramOption) ? words : words.slice(1) });
}

/** The commands that write to places named among their arguments. */
export const WRITERS = new Map<string, (command: Command) => void>(
  Object.entries({
    cp: copy,
    mv: copy,
    install: ({ args, ...rest }) => {
      if (!args.includes('-d')) last({ args, ...rest });
    },
    ln: last,
    rsync: last,
    scp: last,
    ffmpeg: last,
    convert: last,
    magick: last,
    sox: last,
    pdftotext: last,
    wkhtmltopdf: last,
    pdftoppm: ({ operands, notes }) => notes.write(concat(operands.at(-1) ?? '', UNKNOWN)),
    aws: transfer,
    gsutil: transfer,
    rclone: transfer,
    git: ({ operands, notes }) => {
      const source = operands.findIndex((operand) => /[:/]/.test(operand));
      if (operands[0] === 'clone' && source > 0) notes.write(operands[source + 1], { shape: 'folder' });
    },
    tee: each,
    touch: each,
    sed: inPlace,
    perl: inPlace,
    mkdir: ({ operands, notes }) => {
      for (const path of operands) if (!/^\d{1,4}$/.test(path)) notes.write(path, { shape: 'mkdir' });
    },
    dd: ({ args, notes }) => notes.write(args.find((arg) => arg.startsWith('of='))?.slice(3), { shape: 'file' }),
    zip: ({ operands, notes }) => notes.write(operands[0], { shape: 'file' }),
    unzip: ({ args, notes }) => notes.write(option(args, /^-d$/), { shape: 'folder' }),
    tar: ({ args, notes }) => {
      if (/^(-?[a-z]*x|--extract)/.test(args[0] ?? '')) notes.write(option(args, /^-C$/), { shape: 'folder' });
      else if (/^(-?[a-z]*[cru]|--create)/.test(args[0] ?? '')) notes.write(option(args, /^(-?[a-zJ]{0,5}f|--file)$/));
    },
    curl: ({ args, notes }) => notes.write(option(args, /^-[a-zA-Z]+o$/), { shape: 'file' }),
    wget: ({ args, notes }) => {
      notes.write(option(args, /^-[a-z]*O$/), { shape: 'file' });
      notes.write(option(args, /^(-P|--directory-prefix)$/), { shape: 'folder' });
    },
  } satisfies Record<string, (command: Command) => void>),
);
