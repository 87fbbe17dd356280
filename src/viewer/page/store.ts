/** State in one place: controls call `set`, and whatever shows the state calls `watch`. */
export class Store<State extends object> {
  private current: State;
  private readonly watchers: (() => void)[] = [];

  constructor(initial: State) {
    this.current = initial;
  }

  /** The state now. */
  get state(): Readonly<State> {
    return this.current;
  }

  /** Changes some of the state, and tells those who watch it. */
  set(changes: Partial<State>): void {
    this.current = { ...this.current, ...changes };
    for (const check of this.watchers) check();
  }

  /** Calls `react` after every `set`. */
  watchAll(react: () => void): void {
    this.watchers.push(react);
  }

  /** Calls `react` now, and again whenever one of `keys` has another value. */
  watch(keys: readonly (keyof State)[], react: (state: Readonly<State>) => void): void {
    let seen: State | undefined;
    const check = (): void => {
      if (keys.every((key) => seen && Object.is(seen[key], this.current[key]))) return;
      seen = this.current;
      react(seen);
    };
    this.watchers.push(check);
    check();
  }
}
