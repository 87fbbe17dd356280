import { type Fault, type Finding, fault, foundAt } from '../../core/finding.js';
import { findFormat } from '../../core/format.js';
import type { Palette } from '../../core/palette.js';
import { extensionOf, folderOf } from '../../core/paths.js';
import { VOXEL_FORMATS, voxelFormatOf } from '../../formats/voxel/index.js';
import { readKvx } from '../../formats/voxel/kvx.js';
import { DEFAULT_TARGET, type Target } from '../../ports/index.js';
import { tryReading } from '../packs/bad-input.js';
import { checkMips, checkSize } from './kvx-mips.js';
import { type Colours, checkStoredPalette, coloursOf, compareWithGame } from './kvx-palette.js';
import { checkSlabs } from './kvx-slabs.js';
import { shownFindings } from './report.js';

/** What a model is checked against. */
export interface ModelCheckOptions {
  target?: Target;
  /** The game's palette. */
  palette?: Palette;
  /** Reports harmless oddities too, as warnings. */
  strict?: boolean;
}

/** How the port comes to a model, which makes some faults worse. */
export interface ModelUse {
  /** A script names it, so it must be a KVX whatever its extension. */
  isBound?: boolean;
  /** Blood loads it by id, and then walks five mips without looking. */
  isResource?: boolean;
  /** GZDoom is told to use the game's palette in place of the model's. */
  overridesPalette?: boolean;
}

/** A model's findings, oddities included, and what is needed to compare it with the rest of a pack. */
export interface ModelReport {
  file: string;
  findings: Finding[];
  /** The voxel faces of mip 0 that touch air. */
  faces?: number;
  colours?: Colours;
}

/** Everything about one voxel file that would make `target` crash or draw it wrongly. Bad bytes are findings too. */
export function checkModel(bytes: Uint8Array, path: string, options: ModelCheckOptions = {}): Finding[] {
  return shownFindings(examineModel(bytes, path, options).findings, options.strict);
}

/** Checks one model of a pack. */
export function examineModel(bytes: Uint8Array, file: string, options: ModelCheckOptions & ModelUse): ModelReport {
  const findings: Finding[] = [];
  const settled = {
    isResource: extensionOf(folderOf(file)) === 'rff',
    ...options,
    target: options.target ?? DEFAULT_TARGET,
  };
  const format = findFormat(VOXEL_FORMATS, bytes, file);
  const isKvx = bytes.length > 0 && (format ? format.id === 'kvx' : options.isBound);
  const { faults = [], ...measures } =
    tryReading(file, findings, () => (isKvx ? examineKvx(bytes, settled) : examineOther(bytes, file, settled))) ?? {};
  return { file, findings: [...findings, ...faults.map((found) => foundAt({ file }, found))], ...measures };
}

type Settled = ModelCheckOptions & ModelUse & { target: Target };
type Examined = Pick<ModelReport, 'faces' | 'colours'> & { faults: Fault[] };

function examineKvx(bytes: Uint8Array, options: Settled): Examined {
  const { target, palette } = options;
  const kvx = readKvx(bytes);
  const { faults, faces, used } = checkSlabs(kvx.mips, target);
  const colours = coloursOf(kvx, used);
  const all = [
    ...checkMips(kvx, options),
    ...faults,
    checkStoredPalette(kvx, options),
    colours && palette && compareWithGame(colours, palette, options),
  ];
  return { faults: all.filter((found) => found !== undefined), faces, colours };
}

/** A KV6 or a VOX beside the models is a source. It is at fault only where a port is sent to it. */
function examineOther(bytes: Uint8Array, file: string, { target, isBound }: Settled): Examined {
  const format = voxelFormatOf(bytes, file);
  const isLoaded = isBound || extensionOf(file) === 'kvx';
  const message = `this is a ${format.name} file, and the ports load KVX`;
  const wrongKind = fault(
    isLoaded ? 'error' : 'oddity',
    'not-kvx',
    message,
    'Make a KVX of it with "voxtool convert".',
  );
  const tooLarge = checkSize(format.read(bytes).model.size, target);
  return { faults: tooLarge ? [wrongKind, { ...tooLarge, severity: 'warning' }] : [wrongKind] };
}
