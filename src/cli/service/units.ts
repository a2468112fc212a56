/** One folder's Banto or worker, as a service manager is to run it. `args` are plain words, which need no quotes. */
export type Service = {
  name: string;
  folder: string;
  node: string;
  program: string;
  args: string[];
  env: Record<string, string>;
};

/** The first systemd that can lengthen the wait between restarts. */
const STEPS_SINCE = 254;

const RESTART_SECONDS = 30;

const literal = (text: string) => text.replaceAll('%', '%%');
const quoted = (text: string) => `"${literal(text).replace(/["\\]/g, '\\$&')}"`;
const argument = (text: string) => quoted(text).replaceAll('$', () => '$$');

/** A systemd user unit. It has no hardening options, as those take away what bubblewrap needs. */
export function systemdUnit({ folder, node, program, args, env }: Service, version: number): string {
  // systemd refuses quotes and backslashes in the path of the program itself, and expands no `$` there.
  const start = /["'\\]/.test(node) ? `/bin/sh -c ${argument('exec "$0" "$@"')} ${argument(node)}` : quoted(node);
  const backOff =
    version >= STEPS_SINCE
      ? ['RestartSec=5', 'RestartSteps=6', 'RestartMaxDelaySec=300']
      : [`RestartSec=${RESTART_SECONDS}`];
  return [
    '# `banto service install` writes this file anew. Keep your own changes in `systemctl --user edit`.',
    '[Unit]',
    `Description=Banto (${literal(folder)})`,
    'StartLimitIntervalSec=0',
    '',
    '[Service]',
    // This value takes no quotes, so a slash guards a space or a backslash at its end.
    `WorkingDirectory=${literal(folder)}${/[\s\\]$/.test(folder) ? '/' : ''}`,
    `ExecStart=${start} ${argument(program)} ${args.join(' ')}`,
    ...Object.entries(env).map(([key, value]) => `Environment=${quoted(`${key}=${value}`)}`),
    'Restart=on-failure',
    ...backOff,
    '# Banto hears of a stop first, and ends its own jobs.',
    'KillMode=mixed',
    'TimeoutStopSec=30',
    '# A job that runs out of memory must not take the bot with it.',
    'OOMPolicy=continue',
    '',
    '[Install]',
    'WantedBy=default.target',
    '',
  ].join('\n');
}

const xml = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
const string = (text: string) => `<string>${xml(text)}</string>`;
const dict = (entries: [string, string][], indent: string) =>
  `<dict>\n${entries.map(([key, value]) => `${indent}  <key>${xml(key)}</key>${value}\n`).join('')}${indent}</dict>`;

/** A launchd agent. launchd has no growing back-off, only a least time between starts. */
export function launchdAgent({ name, folder, node, program, args, env }: Service, log: string): string {
  const variables = Object.entries(env).map(([key, value]): [string, string] => [key, string(value)]);
  const agent: [string, string][] = [
    ['Label', string(name)],
    ['ProgramArguments', `<array>${[node, program, ...args].map(string).join('')}</array>`],
    ['WorkingDirectory', string(folder)],
    ['EnvironmentVariables', dict(variables, '  ')],
    ['RunAtLoad', '<true/>'],
    ['KeepAlive', dict([['SuccessfulExit', '<false/>']], '  ')],
    ['ThrottleInterval', `<integer>${RESTART_SECONDS}</integer>`],
    ['StandardOutPath', string(log)],
    ['StandardErrorPath', string(log)],
  ];
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
${dict(agent, '')}
</plist>
`;
}
