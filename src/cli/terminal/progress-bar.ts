import { SingleBar } from 'cli-progress';

/** A bar at the foot of the terminal. It changes no terminal mode, which a kill would leave changed. */
export class ProgressBar {
  private readonly bar = new SingleBar({
    format: '{bar} {value}/{total} {label}',
    barsize: 30,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    stream: process.stderr,
    linewrap: true,
    forceRedraw: true,
    gracefulExit: false,
    clearOnComplete: true,
  });

  update(done: number, total: number, label: string): void {
    if (!this.bar.isActive) this.bar.start(total, done, { label });
    this.bar.setTotal(total);
    this.bar.update(done, { label });
  }

  /** Runs `print` on a clean line, and draws the bar again below. */
  above(print: () => void): void {
    process.stderr.write('\r\x1b[K');
    print();
    this.bar.render();
  }

  stop(): void {
    // The bar clears the line of the saved cursor, which is where it started and may hold a result by now.
    process.stderr.write('\x1b7');
    this.bar.stop();
  }
}
