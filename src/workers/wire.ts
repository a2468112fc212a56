import { z } from 'zod';
import { LABEL, PARCEL_BYTES } from '../core/worker/worker.ts';

/** Where every host hears the workers' beats. */
export const HOSTS = 'hosts-1';

/** A parcel travels in pieces of this size, so that Redis holds next to nothing and beats get through in between. */
export const PIECE_BYTES = 256 * 1024;

/** The most jobs that one worker runs at once. */
export const MOST_SLOTS = 64;

const MESSAGE_CHARACTERS = 4 * 2 ** 20;

/** Safe in the name of a file or a channel. */
const id = z.string().regex(/^[\w-]{1,64}$/);
const count = z.int().min(0);
const bytes = count.max(PARCEL_BYTES);
const strings = z.array(z.string());

const claim = z.object({
  host: id,
  id,
  run: id,
  state: z.enum(['waiting', 'ready', 'running', 'done']),
  progress: z.object({ steps: count.max(1e6), doing: z.string().max(500), signs: count }).optional(),
  steered: z.object({ after: count, items: count.min(1), taken: z.boolean() }).optional(),
  bytes: bytes.optional(),
});

const worker = z.object({
  id,
  label: z.string().regex(LABEL),
  name: z.string().regex(/^[\w.-]{1,64}$/),
  slots: count.max(MOST_SLOTS),
  sandboxed: z.boolean(),
});

const ruling = z.object({
  claim: id,
  do: z.enum(['run', 'stop', 'drop']),
  mail: z.object({ after: count, items: count, text: z.string() }).optional(),
});

const message = z.discriminatedUnion('type', [
  z.object({ type: z.literal('beat'), worker, claims: z.array(claim).max(1000), dead: z.array(id).max(1000) }),
  z.object({ type: z.literal('answer'), rulings: z.array(ruling), missing: z.array(id).max(1000) }),
  z.object({ type: z.literal('want'), from: id, parcel: id, at: bytes }),
  z.object({ type: z.literal('piece'), parcel: id, at: bytes, data: z.string().max(2 * PIECE_BYTES) }),
]);

export type Message = z.infer<typeof message>;

/** A claim with the host whose run it is for. */
export type HostedClaim = z.infer<typeof claim>;

function parseJson(text: string): unknown {
  try {
    return text.length > MESSAGE_CHARACTERS ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A message, if that is what the text is. */
export const parseMessage = (text: string): Message | undefined => message.safeParse(parseJson(text)).data;

const places = z.array(z.object({ path: z.string(), kind: z.enum(['file', 'folder']) }));

const program = z.object({
  command: z.union([strings, z.string()]),
  ports: z.array(count),
  api: z.object({ url: z.string(), urlEnv: z.string(), keyEnv: z.string().optional() }).optional(),
});

/** What a BullMQ job holds. */
export const queued = z.object({
  host: id,
  order: z.object({
    run: id,
    job: z.string(),
    context: z.object({ key: id, previous: id.optional() }),
    soul: z.object({
      id: z.string(),
      backend: z.string(),
      model: z.string().optional(),
      program: program.optional(),
      tools: strings.optional(),
      disallowedTools: strings.optional(),
    }),
    system: z.string(),
    briefing: z.string(),
    continuation: z.string().optional(),
    places: z.object({ writes: places, edits: places, shared: strings }),
    network: z.boolean(),
    resources: z.array(z.object({ name: z.string(), exclusive: z.boolean() })),
    budgetUsd: z.number().optional(),
    ms: z.number(),
    bytes,
  }),
});
