/** Items filed by path, so that those at, above or below a path are found without going through them all. */
export class Tree<T> {
  items: T[] = [];
  private readonly branches = new Map<string, Tree<T>>();

  /** The part of the tree at that path, made if need be. */
  at([step, ...rest]: string[]): Tree<T> {
    if (step === undefined) return this;
    const branch = this.branches.get(step) ?? new Tree<T>();
    this.branches.set(step, branch);
    return branch.at(rest);
  }

  /** From the outermost in. */
  touching([step, ...rest]: string[]): T[] {
    const branches = step === undefined ? [...this.branches.values()] : [this.branches.get(step)];
    return this.items.concat(...branches.map((branch) => branch?.touching(rest) ?? []));
  }
}
