import type { Config } from '../config.ts';
import type { State } from '../core/state.ts';
import type { Loop } from './loop.ts';
import type { Agents } from './ports/agents.ts';
import type { Log } from './ports/log.ts';
import type { Soul, Souls } from './ports/souls.ts';
import type { Surface } from './ports/surface.ts';
import type { Workers } from './ports/workers.ts';
import type { Workspace } from './ports/workspace.ts';
import type { RawStore } from './raw.ts';
import type { Roll } from './remote/roll.ts';
import type { Residents } from './residents.ts';
import type { Redact } from './secrets.ts';

/** The outside world, as the host is given it. */
export type Ports = {
  config: () => Config;
  now: () => number;
  redact: Redact;
  log: Log;
  souls: Souls;
  agents: Agents;
  workspace: Workspace;
  /** Absent on a single machine. */
  workers?: Workers;
};

/** What effects and the listener work with. */
export type Host = Ports & {
  state: () => State;
  submit: Loop['submit'];
  surface: Surface;
  raw: RawStore;
  residents: Residents;
  roll?: Roll;
};

export function soulOf({ souls }: Pick<Host, 'souls'>, id: string): Soul {
  const soul = souls.all().find((each) => each.id === id);
  if (!soul) throw new Error(`souls/${id}.md is gone. Put it back, and try again.`);
  return soul;
}
