/** Items filed by path, so that those at, above or below a path are found without going through them all. */
export class Tree<T> {
  private readonly here: T[] = [];
  private readonly below: T[] = [];
  private readonly branches = new Map<string, Tree<T>>();

  add(path: string[], item: T, depth = 0): void {
    const step = path[depth];
    if (step === undefined) return void this.here.push(item);
    this.below.push(item);
    (this.branches.get(step) ?? this.branches.set(step, new Tree()).get(step))?.add(path, item, depth + 1);
  }

  /** From the outermost in; within one place, in the order in which they were added. */
  touching(path: string[], depth = 0): readonly T[] {
    const step = path[depth];
    const inner = step === undefined ? this.below : (this.branches.get(step)?.touching(path, depth + 1) ?? []);
    return this.here.length === 0 ? inner : this.here.concat(inner);
  }
}
