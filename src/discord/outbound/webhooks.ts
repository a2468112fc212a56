import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { RESTJSONErrorCodes, Routes, type APIWebhook } from 'discord.js';
import type { Persona } from '../../host/ports/surface.ts';
import type { Context } from '../context.ts';
import { describe, hasCode, isRefusal } from '../errors.ts';
import { clip } from '../text/split.ts';

/** The webhook that agents share. One with an uploaded avatar adds hashes of the agent's id and of the picture. */
const SHARED = 'Banto';

export type Webhook = { id: string; token: string; name: string };
export type Webhooks = ReturnType<typeof createWebhooks>;

const digest = (data: string | Uint8Array) => createHash('sha256').update(data).digest('hex').slice(0, 8);
const isUrl = (avatar = '') => /^https?:\/\//i.test(avatar);

/** The name and picture to post under. Discord forbids some names, so those get a dot. */
export function appearanceOf({ id, name, avatar }: Persona): { username: string; avatar_url?: string } {
  const allowed = (name.trim() || id)
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/dis(?=cord)|cl(?=yde)|`(?=``)|^(?:everyone|here)$/gi, '$&·');
  return { username: clip(allowed, 80), ...(isUrl(avatar) && { avatar_url: avatar }) };
}

/** The bot's webhooks in each channel: found again after a restart, and made when needed. */
export function createWebhooks({ api, log, self }: Context) {
  const listed = new Map<string, Promise<Webhook[]>>();
  const chosen = new Map<string, Promise<Webhook>>();
  let choosing: Promise<unknown> = Promise.resolve();

  const usable = ({ id, token, name, user }: APIWebhook): Webhook[] =>
    token && name?.split(' ')[0] === SHARED && (user?.id ?? self.user) === self.user ? [{ id, token, name }] : [];

  /** Keeps a promise for later callers, unless it fails. */
  function remember<Value>(memory: Map<string, Promise<Value>>, key: string, make: () => Promise<Value>) {
    const known = memory.get(key);
    if (known) return known;
    const made = make();
    memory.set(key, made);
    made.catch(() => memory.delete(key));
    return made;
  }

  const list = (channel: string) =>
    remember(listed, channel, async () =>
      (await api.call<APIWebhook[]>('GET', Routes.channelWebhooks(channel))).flatMap(usable),
    );

  async function findOrMake(channel: string, stem: string, picture?: { hash: string; avatar: string }) {
    const name = picture ? `${stem} ${picture.hash}` : stem;
    const body = { name, avatar: picture?.avatar };
    for (let failures = 1; ; failures++) {
      const hooks = await list(channel);
      const found = hooks.find((hook) => (picture ? hook.name.startsWith(stem) : hook.name === name));
      if (found?.name === name) return found;
      try {
        if (found) await api.call('PATCH', Routes.webhook(found.id), { body });
        if (found) return Object.assign(found, { name });
        const made = await api.call<APIWebhook>('POST', Routes.channelWebhooks(channel), { body, tries: 1 });
        const hook = { id: made.id, token: made.token ?? '', name };
        hooks.push(hook);
        return hook;
      } catch (error) {
        // It may have been made all the same, and a channel holds only 15.
        listed.delete(channel);
        if (isRefusal(error)) throw error;
        await api.backOff(failures);
      }
    }
  }

  async function withPicture(channel: string, id: string, file: string): Promise<Webhook> {
    const bytes = await readFile(file);
    const type = extname(file).slice(1).toLowerCase().replace('jpg', 'jpeg');
    const avatar = `data:image/${type};base64,${bytes.toString('base64')}`;
    return findOrMake(channel, `${SHARED} ${digest(id)}`, { hash: digest(bytes), avatar });
  }

  async function choose(channel: string, id: string, file?: string): Promise<Webhook> {
    try {
      if (file) return await withPicture(channel, id, file);
    } catch (error) {
      api.signal.throwIfAborted();
      log.warn({ agent: id, file, ...describe(error) }, 'Could not use an avatar');
    }
    try {
      return await findOrMake(channel, SHARED);
    } catch (error) {
      const [any] = hasCode(error, RESTJSONErrorCodes.MaximumNumberOfWebhooksReached) ? await list(channel) : [];
      if (!any) throw error;
      return any;
    }
  }

  return {
    list,
    /** The webhook for an agent in a channel. Rejects with Discord's refusal when there can be none. */
    of(channel: string, { id, avatar }: Persona): Promise<Webhook> {
      const file = isUrl(avatar) ? undefined : avatar;
      return remember(chosen, file ? `${channel} ${id} ${file}` : channel, () => {
        // One at a time, or two agents would each make the shared webhook.
        const choice = choosing.then(() => choose(channel, id, file));
        choosing = choice.catch(() => {});
        return choice;
      });
    },
    /** Forgets a channel's webhooks once one proves deleted: Discord bans those who keep calling one. */
    forget(channel: string): void {
      listed.delete(channel);
      for (const key of chosen.keys()) if (key.startsWith(channel)) chosen.delete(key);
    },
  };
}
