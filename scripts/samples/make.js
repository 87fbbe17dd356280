// Writes the models and skins of samples/, and the figure of figures/.
import { writeFileSync } from 'node:fs';
import { ogre } from './ogre.js';
import { makeSamples } from './samples.js';

for (const [name, bytes] of Object.entries(makeSamples())) {
  writeFileSync(new URL(`../../samples/${name}`, import.meta.url), bytes);
}
writeFileSync(new URL('../../figures/ogre.glb', import.meta.url), await ogre());
