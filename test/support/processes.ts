import { execFileSync } from 'node:child_process';

/** The command lines of the processes that have this text in theirs. */
export const processesWith = (text: string): string[] =>
  execFileSync('ps', ['-eww', '-o', 'args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(text));

/** A command that leaves a grandchild in a session of its own, deaf to SIGTERM, with `mark` in its command line. */
export const stubborn = (mark: string): string =>
  `setsid sh -c 'trap "" TERM; while :; do date >> "$TMPDIR/beat"; sleep 0.1; done' ${mark.replace(/^./, "$&''")} >/dev/null 2>&1 &`;
