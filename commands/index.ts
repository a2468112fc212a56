import type { Command } from '../src/host/ports/command.ts';
import { cost } from './cost.ts';
import { grants } from './grants.ts';
import { help } from './help.ts';
import { hold } from './hold.ts';
import { jobs } from './jobs.ts';
import { memory } from './memory.ts';
import { renew } from './new.ts';
import { retry } from './retry.ts';
import { schedules } from './schedules.ts';
import { status } from './status.ts';
import { stop } from './stop.ts';
import { trace } from './trace.ts';
import { undo } from './undo.ts';

/** Every slash command, in the order in which `/help` lists them. */
export const commands: Command[] = [
  status,
  jobs,
  stop,
  retry,
  undo,
  trace,
  hold,
  grants,
  schedules,
  cost,
  memory,
  renew,
  help,
];
