/** Things on the graphics card, each made when it is first wanted and all freed together. */
export class Uploads {
  private readonly made = new Map<unknown, { dispose(): void }>();

  /** What `make` gave the first time for `key`, which is a name or the data that it is made from. */
  of<T extends { dispose(): void }>(key: unknown, make: () => T): T {
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key) as T;
  }

  /** Frees all of them. */
  clear(): void {
    for (const resource of this.made.values()) resource.dispose();
    this.made.clear();
  }
}
