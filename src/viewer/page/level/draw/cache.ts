/** Things on the graphics card, each made when it is first wanted and all freed together. */
export class Cache<Value extends { dispose(): void }> {
  private readonly values = new Map<string, Value>();

  /** The value under `key`, which `make` gives the first time. */
  get(key: string, make: () => Value): Value {
    const value = this.values.get(key) ?? make();
    this.values.set(key, value);
    return value;
  }

  /** Frees every value. */
  dispose(): void {
    for (const value of this.values.values()) value.dispose();
    this.values.clear();
  }
}
