// Writes the models and skins of samples/.
import { writeFileSync } from 'node:fs';
import { makeSamples } from './samples.js';

for (const [name, bytes] of Object.entries(await makeSamples())) {
  writeFileSync(new URL(`../../samples/${name}`, import.meta.url), bytes);
}
