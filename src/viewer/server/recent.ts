/** The few values that were last asked for, by key. */
export class Recent<Value> {
  private readonly values = new Map<string, Value>();
  private readonly most: number;

  constructor(most: number) {
    this.most = most;
  }

  get(key: string): Value | undefined {
    const value = this.values.get(key);
    return value === undefined ? undefined : this.set(key, value);
  }

  /** Keeps `value`, and gives it. */
  set(key: string, value: Value): Value {
    this.values.delete(key);
    this.values.set(key, value);
    if (this.values.size > this.most) this.values.delete([...this.values.keys()][0]);
    return value;
  }

  /** The value under `key`, which is made if there is none. */
  of(key: string, make: () => Value): Value {
    return this.get(key) ?? this.set(key, make());
  }
}
