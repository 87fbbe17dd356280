// What passes between a batch and its command, for each input.

import type { Input } from '../../node/disk/inputs.js';

/** An input of a batch. */
export interface BatchInput extends Input {
  /** Where its output goes, which tells the format that `-o` asks for. It is empty if the batch writes nothing. */
  output: string;
}

/** A file that a task has made. */
export interface Output {
  bytes: Uint8Array;
  /** Goes before the extension, as the `003` of `walk003.kvx`. */
  suffix?: string;
  /** For a file that goes beside the others under a name of its own, as an OBJ's MTL does. */
  name?: string;
}

/** What is written and said for one input. */
export interface FileResult<Data extends object = object> {
  outputs?: Output[];
  /** The keys for `--json`, beside `file` and `output`. */
  data?: Data;
  /** The same for people. It follows the file's name. */
  text?: string;
  /** Remarks on this file, in lower case with no full stop. */
  notes?: string[];
  /** Remarks that any file might give, each of which is printed once a run. */
  advice?: string[];
}
