import { ChannelType, Routes } from 'discord.js';
import type { Api } from './api.ts';
import { Recent } from './recent.ts';

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

/** A channel, or a thread with the channel that holds it. */
export type Place = { channel: string; parent?: string };

type Described = { id: string; type?: ChannelType; parent_id?: string | null };

export type Places = ReturnType<typeof createPlaces>;

/** Knows which ids are threads, and of what, and asks Discord about the rest. */
export function createPlaces(api: Api, main: string) {
  const known = new Recent<Place>();

  function learn({ id, type, parent_id }: Described): Place {
    // The parent of anything but a thread is its category.
    const place = { channel: id, ...(type && THREADS.includes(type) && parent_id && { parent: parent_id }) };
    known.set(id, place);
    return place;
  }

  /** Rejects with Discord's refusal when the place is gone or hidden. */
  async function find(id: string): Promise<Place> {
    if (id === main) return { channel: main };
    return known.get(id) ?? learn(await api.call<Described>('GET', Routes.channel(id)));
  }

  return { learn, find };
}
