import { z } from 'zod';
import { SetupError } from '../core/setup-error.ts';

/** Runs one step of loading. A SetupError joins `faults`, so that people see every fault at once. */
export function noting<T>(faults: string[], step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    faults.push(error.message);
    return undefined;
  }
}

/** Checks what a file holds, or throws a SetupError with a line for each key at fault. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, label: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const lines = result.error.issues.map(({ path, message }) =>
    [`${label}:`, z.core.toDotPath(path), message].filter(Boolean).join(' '),
  );
  throw new SetupError(lines.join('\n'));
}
