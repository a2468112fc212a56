import { randomUUID } from 'node:crypto';
import { Socket } from 'node:net';
import { getPriority, setPriority } from 'node:os';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';

export type Launch = {
  command: string[];
  cwd: string;
  /** The whole environment. */
  env: Record<string, string>;
  /** How far it gives way to Banto when the cores are busy. */
  niceness?: number;
  /** Also ends descendants that left the process group, found by a mark in their environment. */
  sweep?: boolean;
  /** A further wait for the tree to be gone, given what the command wrote to descriptor 4. */
  emptied?: (report: string) => Promise<void>;
};

/** How a command ended. It has no `code` if it was killed, and `stderr` is only the end of that. */
export type Exit = { code?: number; stderr: string };

/** A running command, with everything that it started. */
export type Child = {
  /** Resolves once the input has been taken, or can't be. Never rejects. */
  write(input: string): Promise<void>;
  closeInput(): void;
  stdout: Readable;
  /** Resolves once the whole tree is gone. Never rejects. */
  gone: Promise<Exit>;
  /** Closes its input, gives it that long to leave, kills the tree and waits for `gone`. */
  end(graceMs: number): Promise<void>;
};

// Descriptor 3 is a pipe from Banto, so it reaches end of file however Banto dies, even before this shell has started.
const WATCHDOG = `
mark=$1; shift
{
  trap '' HUP INT TERM
  read -r _ <&3
  [ -z "$mark" ] || kill -KILL $(ps axeww | awk -v mark="$mark" 'index($0, "BANTO_TREE=" mark) { print $1 }')
  kill -KILL 0
} </dev/null >/dev/null 2>&1 4>&- &
[ -z "$mark" ] || export BANTO_TREE="$mark"
exec "$@" 3<&-`;

const STDERR_KEPT = 2000;
const KILL_MS = 500;

/** Starts a command in a process group of its own, beside a watchdog that kills the group when Banto lets go or dies. */
export function launch({ command, cwd, env, niceness = 10, sweep, emptied }: Launch): Child {
  const subprocess = execa('/bin/sh', ['-c', WATCHDOG, 'banto', sweep ? randomUUID() : '', ...command], {
    cwd,
    env,
    extendEnv: false,
    detached: true,
    reject: false,
    buffer: false,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe', 'pipe'],
  });
  if (subprocess.pid !== undefined) giveWay(subprocess.pid, niceness);
  const { stdin, stdout, stderr, stdio } = subprocess;
  const lifeline = stdio[3];
  const report = text(stdio[4]).catch(() => '');
  let complaints = '';
  stderr.setEncoding('utf8').on('data', (chunk: string) => (complaints = (complaints + chunk).slice(-STDERR_KEPT)));
  // A command that has died is reported by `gone`, not by the write that found it so.
  stdin.on('error', () => {});

  const exited = Promise.race([
    new Promise((resolve) => subprocess.nodeChildProcess.once('exit', resolve)),
    subprocess,
  ]);

  const gone = exited.then(async () => {
    letGo(lifeline);
    // A process that escaped could hold the pipes open for ever.
    if (!(await finishesIn(KILL_MS, subprocess))) for (const stream of stdio) stream?.destroy();
    await emptied?.(await report);
    const { exitCode, originalMessage } = await subprocess;
    return { code: exitCode, stderr: complaints.trim() || (originalMessage ?? '') };
  });

  return {
    write: (input) => new Promise((resolve) => (stdin.writable ? stdin.write(input, () => resolve()) : resolve())),
    closeInput: () => void stdin.end(),
    stdout,
    gone,
    async end(graceMs) {
      stdin.end();
      if (!(await finishesIn(graceMs, exited))) letGo(lifeline);
      // The watchdog shares the job's process group, so the job may have stopped it.
      if (!(await finishesIn(KILL_MS, exited))) subprocess.kill('SIGKILL');
      await gone;
    },
  };
}

/** Waits for the work, but no longer than `ms`, and says whether it finished. */
export async function finishesIn(ms: number, work: Promise<unknown>): Promise<boolean> {
  const late = Promise.withResolvers<boolean>();
  const timer = setTimeout(late.resolve, ms, false);
  try {
    return await Promise.race([work.then(() => true), late.promise]);
  } finally {
    clearTimeout(timer);
  }
}

function giveWay(pid: number, niceness: number): void {
  try {
    setPriority(pid, Math.min(19, getPriority() + niceness));
  } catch {
    // It has already ended, which `gone` reports.
  }
}

// Closing only our half keeps the other open until the watchdog is dead, so that waiting for the pipes waits for its work.
function letGo(lifeline: Readable): void {
  if (lifeline instanceof Socket) lifeline.end();
}
