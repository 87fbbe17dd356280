import { cannon } from './cannon.js';
import { chest } from './chest.js';
import { crate } from './crate.js';
import { jug } from './jug.js';
import { robot } from './robot.js';

/** The bytes of every model and skin in samples/, by file name. */
export const makeSamples = () => ({ ...crate(), ...cannon(), ...chest(), ...robot(), ...jug() });
