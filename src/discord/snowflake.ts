import { SnowflakeUtil } from 'discord.js';

/** Orders ids, and so what they name, from oldest to newest. */
export function byAge(a: string, b: string): number {
  return a.length - b.length || Number(a > b) - Number(a < b);
}

/** The newest of some ids, or `0`, which is before them all. */
export function newest(ids: (string | null | undefined)[]): string {
  return ids.reduce<string>((latest, id) => (id && byAge(id, latest) > 0 ? id : latest), '0');
}

/** When a message was written, in epoch milliseconds. */
export function writtenAt(message: { id: string; timestamp?: string }): number {
  return Date.parse(message.timestamp ?? '') || SnowflakeUtil.timestampFrom(message.id);
}
