import { DiscordAPIError } from 'discord.js';

/** Whether Discord said no and did nothing. After any other failure, nobody knows what it did. */
export function isRefusal(error: unknown): error is DiscordAPIError {
  if (!(error instanceof DiscordAPIError)) return false;
  // A 403 or 408 that is not JSON comes from something in front of Discord, and passes.
  return !(error.rawError instanceof ArrayBuffer && [403, 408].includes(error.status));
}

/** Whether Discord refused with one of these JSON error codes. */
export function hasCode(error: unknown, ...codes: number[]): boolean {
  return isRefusal(error) && codes.includes(Number(error.code));
}

/** What may be logged of an error: never the object, whose URL holds a webhook's or an interaction's token. */
export function describe(error: unknown): Record<string, unknown> {
  if (isRefusal(error)) return { status: error.status, code: error.code, reason: error.message };
  return { reason: error instanceof Error ? error.message || error.name : String(error) };
}
