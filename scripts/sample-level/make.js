// Writes samples/level/. It imports TypeScript, so `npm run sample-level` bundles it first.
import { writeFileSync } from 'node:fs';
import { makeSampleLevel } from './level.js';

for (const [name, bytes] of Object.entries(makeSampleLevel())) writeFileSync(`samples/level/${name}`, bytes);
