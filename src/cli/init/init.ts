import { join } from 'node:path';
import { ADDRESSES, type Env, variables } from '../../config/env.ts';
import { checked } from '../../config/faults.ts';
import { packageRoot } from '../../config/package-root.ts';
import { readTextFile } from '../../config/text-file.ts';
import { SetupError } from '../../core/setup-error.ts';
import { type Invocation, readFlags, SECONDS } from '../invocation.ts';
import { variablesOf } from '../variables.ts';
import { findCredential } from './credential.ts';
import { findBot, findChannel, findOwners } from './discord.ts';
import { replacePrivately, withValues } from './env-file.ts';
import { openTalk, type Talk } from './talk.ts';
import { initWords } from './words.ts';

const FLAGS = {
  token: { type: 'string' },
  channel: { type: 'string' },
  owner: { type: 'string', multiple: true },
  'api-key': { type: 'string' },
  'oauth-token': { type: 'string' },
  wait: SECONDS,
  yes: { type: 'boolean', short: 'y' },
} as const;

/** `banto init`: settles the bot, its channel, its owners and the model's credential, and only then writes `.env`. */
export async function init(invocation: Invocation): Promise<number> {
  const { env, lang, doubted } = variablesOf(invocation);
  const words = initWords[lang];
  const flags = readFlags(invocation.args, FLAGS, words.usage);
  if (typeof flags === 'number') return flags;
  const file = join(invocation.folder, '.env');
  const unsure = doubted('DISCORD_API_URL');
  if (unsure) throw new SetupError(unsure);
  const address = checked(variables.shape.DISCORD_API_URL, env.DISCORD_API_URL, 'DISCORD_API_URL');

  const talk = openTalk(words, invocation.folder, !flags.yes && process.stdin.isTTY && process.stdout.isTTY);
  const waitMs = 1000 * Number(flags.wait ?? (talk.ask ? Infinity : 0));
  const bot = await findBot(talk, { flag: flags.token, current: env.DISCORD_TOKEN }, address);
  const main = await findChannel(talk, bot, { flag: flags.channel, current: env.DISCORD_CHANNEL_ID }, waitMs);
  const owners = await findOwners(
    talk,
    bot,
    { flag: flags.owner?.join(), current: env.DISCORD_OWNER_IDS },
    main.channel,
  );
  const credentials = await findCredential(
    talk,
    { key: flags['api-key'], subscription: flags['oauth-token'] },
    env,
    owners.length,
  );

  const values: Env = {
    DISCORD_TOKEN: bot.token,
    DISCORD_CHANNEL_ID: main.id,
    DISCORD_OWNER_IDS: owners.join(),
    // A credential that is meant for another address must not go to the usual one later.
    ...Object.fromEntries(Object.entries(env).filter(([key]) => ADDRESSES.includes(key))),
    ...credentials,
  };
  await save(talk, file, values);
  const overruled = Object.keys(values).filter((key) => (invocation.env[key]?.trim() || values[key]) !== values[key]);
  if (overruled.length > 0) talk.warn(words.overruled(overruled));
  talk.say(words.saved(file));
  return 0;
}

async function save({ words }: Talk, file: string, values: Env): Promise<void> {
  const before = readTextFile(file, '.env') ?? readTextFile(join(packageRoot, '.env.example'), '.env.example') ?? '';
  const after = withValues(before, values);
  if (after === undefined) throw new SetupError(words.tangled);
  await replacePrivately(file, after).catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(words.unwritable(file, error.code ?? error.message));
  });
}
