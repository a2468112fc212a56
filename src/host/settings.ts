import { CONSOLE, type Settings } from '../core/settings.ts';
import type { Ports } from './host.ts';

/** What the rules need to know of the settings, the souls and this machine. */
export function settingsOf({ config, souls, agents }: Ports): Settings {
  const { discord, limits, resources, shared, timeZone, quietHours, heartbeat } = config();
  return {
    owners: [...(discord?.owners ?? []), CONSOLE],
    agents: souls.all().map(({ id, name, description, role, backend, channel, defaults }) => ({
      id,
      name,
      description,
      role,
      backend,
      channel,
      defaults,
    })),
    limits,
    resources: Object.entries(resources).map(([name, { exclusive, on }]) => ({ name, exclusive, on })),
    remote: config().redis && true,
    shared: shared.written,
    sandboxed: agents.sandbox.kind !== 'none',
    timeZone,
    quietHours,
    heartbeat,
    mainChannel: discord?.channelId,
  };
}
