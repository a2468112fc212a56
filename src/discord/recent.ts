/** A map that keeps only its latest entries, for facts that can be asked of Discord again. */
export class Recent<Value> extends Map<string, Value> {
  override set(key: string, value: Value): this {
    this.delete(key);
    const oldest = this.size >= 2000 ? this.keys().next().value : undefined;
    if (oldest !== undefined) this.delete(oldest);
    return super.set(key, value);
  }
}
