import { tmpdir } from 'node:os';
import { styleText } from 'node:util';
import { makeFolder } from '../../agents/scratch.ts';
import { asTyped } from '../../config/checkout.ts';
import { redactor } from '../../host/secrets.ts';
import { type Invocation, printable, readFlags, SECONDS } from '../invocation.ts';
import { variablesOf } from '../variables.ts';
import { checkBackends, checkSandbox } from './agents.ts';
import { checkChannels, checkLive, checkMessageContent, checkOwners, checkToken } from './discord.ts';
import { checkSettings, checkSouls } from './files.ts';
import { about, type Finding } from './finding.ts';
import { checkFolders } from './folders.ts';
import { readSubject, type Subject } from './subject.ts';
import { doctorWords, type Words } from './words.ts';
import { checkWorkers } from './workers.ts';

type Check = (subject: Subject) => Promise<Finding[]>;

/** Every check, in the order printed, under the title that it gets if it breaks off. */
const checks = ({ words: { titles }, consoleOnly }: Subject): [string, Check][] => [
  [titles.settings, checkSettings],
  [titles.folders, checkFolders],
  [titles.souls, checkSouls],
  [titles.token, checkToken],
  ...(consoleOnly ? [] : botChecks(titles)),
  [titles.sandbox, checkSandbox],
  [titles.backends, checkBackends],
  [titles.workers, checkWorkers],
];

const botChecks = (titles: Words['titles']): [string, Check][] => [
  ['Message Content', checkMessageContent],
  [titles.channel, checkChannels],
  [titles.owners, checkOwners],
];

const FLAGS = { live: { type: 'boolean' }, wait: { ...SECONDS, default: '120' } } as const;
const MARKS = { ok: ['green', '✓'], note: ['yellow', '!'], fail: ['red', '✗'], unknown: ['yellow', '?'] } as const;

/** `banto doctor`: runs every check. Exits with 1 if any failed, else with 3 if any could not be made. */
export async function doctor(invocation: Invocation): Promise<number> {
  const flags = readFlags(invocation.args, FLAGS, doctorWords[variablesOf(invocation).lang].usage);
  if (typeof flags === 'number') return flags;
  // A reader such as `head` may leave early. The checks still end their processes and remove their folder.
  process.stdout.on('error', () => {});
  const scratch = await makeFolder(tmpdir());
  try {
    return await examine(readSubject(invocation, scratch.path), flags.live ? Number(flags.wait) : undefined);
  } finally {
    await scratch.remove();
  }
}

async function examine(subject: Subject, liveSeconds?: number): Promise<number> {
  const { words } = subject;
  const redact = redactor(subject.secrets);
  const print = (line: string) => void process.stdout.write(`${line}\n`);
  const run = ([title, check]: [string, Check]) =>
    check(subject).catch((error: unknown) => [about(title).unknown(words.brokeOff(String(error)))]);
  const counts = { ok: 0, note: 0, fail: 0, unknown: 0 };
  function report(findings: Finding[]): void {
    for (const { status, title, detail } of findings) {
      counts[status]++;
      const [colour, mark] = MARKS[status];
      const text = printable(redact(`${title}: ${status === 'unknown' ? words.unchecked(detail) : detail}`));
      print(`${styleText(colour, mark)} ${asTyped(text, subject.folder).replaceAll('\n', '\n    ')}`);
    }
  }

  for (const running of checks(subject).map(run)) report(await running);
  if (liveSeconds !== undefined) {
    const posted = () => print(words.cardPosted(liveSeconds));
    report(await run([words.titles.live, () => checkLive(subject, liveSeconds, posted)]));
  }
  print(`\n${counts.fail + counts.unknown === 0 ? words.allPassed : words.tally(counts.fail, counts.unknown)}`);
  if (counts.fail > 0) return 1;
  return counts.unknown > 0 ? 3 : 0;
}
