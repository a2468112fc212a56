type Task = () => Promise<unknown>;

/** Runs tasks in order within each lane, with lanes beside each other. A task that fails goes to `onError`. */
export function createLanes(onError: (error: unknown) => void) {
  const tails = new Map<string, Promise<unknown>>();
  let barrier: Promise<unknown> = Promise.resolve();

  const afterAll = (task: Task) =>
    Promise.all([barrier, ...tails.values()])
      .then(task)
      .catch(onError);

  return {
    busy: (lane: string) => tails.has(lane),
    run(lane: string, task: Task): void {
      const tail: Promise<unknown> = Promise.all([barrier, tails.get(lane)])
        .then(task)
        .catch(onError)
        .finally(() => tails.get(lane) === tail && tails.delete(lane));
      tails.set(lane, tail);
    },
    /** Runs a task after all that came before it, in any lane. Nothing waits for it. */
    later: (task: Task): void => void afterAll(task),
    /** Runs a task after all that came before it, in any lane, and before all that come after. */
    alone(task: Task): void {
      barrier = afterAll(task);
    },
  };
}
