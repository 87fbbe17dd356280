/**
 * Keeps up with requests that may come faster than they can be met. The function that it returns takes a text that tells
 * one request from another. At most `limit` runs of `work` are under way, and `show` gets only the latest request's outcome.
 */
export function latestOnly<T>(
  work: () => Promise<T>,
  show: (outcome: T) => void,
  limit = 1,
): (request: string) => Promise<void> {
  let [wanted, started, running] = ['', '', 0];
  return async (request) => {
    wanted = request;
    while (started !== wanted && running < limit) {
      const own = wanted;
      started = own;
      running++;
      const outcome = await work().finally(() => running--);
      if (own === wanted) show(outcome);
    }
  };
}
