/** Items filed by path, so that those at, above or below a path are found without going through them all. */
export class Tree<T> {
  private readonly here: T[] = [];
  private readonly below: T[] = [];
  private readonly branches = new Map<string, Tree<T>>();

  add([step, ...rest]: string[], item: T): void {
    if (step === undefined) return void this.here.push(item);
    const branch = this.branches.get(step) ?? new Tree<T>();
    this.branches.set(step, branch);
    this.below.push(item);
    branch.add(rest, item);
  }

  /** From the outermost in; within one place, in the order in which they were added. */
  touching([step, ...rest]: string[]): T[] {
    return this.here.concat(step === undefined ? this.below : (this.branches.get(step)?.touching(rest) ?? []));
  }
}
