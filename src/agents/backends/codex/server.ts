import { z } from 'zod';
import { exitFailure, FailureError } from '../../failure.ts';
import { jsonLinesTo } from '../../process/input.ts';
import type { Child } from '../../process/launch.ts';
import { onLines, parseLine } from '../../process/output.ts';

const message = z.object({
  id: z.union([z.number(), z.string()]).optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});

/** A running `codex app-server`, which speaks JSON-RPC, a message a line. */
export type Server = {
  /** Rejects when the CLI refuses the call or dies. */
  call(method: string, params: object): Promise<unknown>;
  /** Sets the one listener for what the CLI says unasked. */
  listen(listener: (notice: unknown) => void): void;
  /** Resolves, once the CLI's tree is gone, with what to throw at anyone still waiting. */
  gone: Promise<FailureError>;
  end(graceMs: number): Promise<void>;
};

/** Starts talking to the CLI. */
export function connect(child: Child): Server {
  const waiting = new Map<unknown, PromiseWithResolvers<unknown>>();
  let listener: ((notice: unknown) => void) | undefined;
  let death: FailureError | undefined;
  let calls = 0;
  const write = jsonLinesTo(child);

  onLines(child.stdout, (line) => {
    const { id, method, params, result, error } = parseLine(message, line) ?? {};
    if (method === undefined) {
      if (error) waiting.get(id)?.reject(new Error(`Codex refused: ${error.message}`));
      else waiting.get(id)?.resolve(result);
      waiting.delete(id);
    } else if (id === undefined) listener?.({ method, params });
    else write({ id, error: { code: -32601, message: 'Nobody is here to answer.' } });
  });

  const gone = child.gone.then((exit) => {
    death = new FailureError(exitFailure('Codex', exit));
    for (const { reject } of waiting.values()) reject(death);
    return death;
  });

  return {
    async call(method, params) {
      if (death) throw death;
      const answer = Promise.withResolvers<unknown>();
      waiting.set(++calls, answer);
      write({ id: calls, method, params });
      return answer.promise;
    },
    listen: (next) => void (listener = next),
    gone,
    end: (graceMs) => child.end(graceMs),
  };
}
