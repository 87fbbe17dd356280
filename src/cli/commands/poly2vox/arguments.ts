import { usageError } from '../../../core/errors.js';
import { extensionOf } from '../../../core/paths.js';
import type { ModelFormat } from '../../../formats/voxel/index.js';

/** What a POLY2VOX command line asks for. Paths are as typed. */
export interface Poly2VoxJob {
  /** Its extension may be missing. */
  input: string;
  output?: string;
  format: ModelFormat;
  /** `/v`: voxels along the longest side. */
  size: number;
  /** `/s`, in POLY2VOX's own units. It overrides the size. */
  scale?: number;
  /** `/f`, `/n` and `/r`: the pose, and how far it blends towards another. */
  frame?: number;
  nextFrame?: number;
  blend: number;
  /** `/l`. */
  filter: 'area' | 'nearest';
  /** `/m`. */
  hasMips: boolean;
  /** `/c` and `/cm`. */
  centre?: 'box' | 'mass';
  /** `/t`, `/p` and `/z`. */
  texture?: string;
  palette?: string;
  archives: string[];
}

const FORMATS: Readonly<Record<string, ModelFormat>> = { kvx: 'kvx', kv6: 'kv6', vox: 'slab6-vox', vxl: 'vxl' };

/** The flags that voxtool has nothing for, by how they start, with what to do instead. */
const REFUSED: Readonly<Record<string, string>> = {
  y2: 'Leave it out: voxtool keeps thin parts and box edges without it.',
  w: 'Voxtool draws no wireframes. Model the edges as rods, which it keeps however thin.',
  x: 'Leave it out: voxtool fills a closed mesh without it.',
  b: 'Voxtool does not cut at planes. Cut the mesh in a modelling program, or use "voxtool convert --split".',
  k: "Voxtool takes an OBJ's diffuse colour and map, which is /kd.",
};

/** Reads POLY2VOX's arguments. `isPath` tells a path that starts with `/` or `-` from a flag. */
export function parsePoly2Vox(args: readonly string[], isPath: (arg: string) => boolean): Poly2VoxJob {
  const job: Poly2VoxJob = {
    input: '',
    format: 'kv6',
    size: 128,
    blend: 0,
    filter: 'area',
    hasMips: true,
    archives: [],
  };
  const files: string[] = [];
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (/^[/-]/.test(arg) && !isPath(arg)) applyFlag(job, arg, () => rest.shift());
    else files.push(arg);
  }
  const [input, output, ...surplus] = files;
  if (input === undefined) throw usageError('an input file is needed');
  if (surplus.length > 0) throw usageError(`"${surplus[0]}" is one file too many: give an input and an output`);
  return { ...job, input, output, format: output === undefined ? job.format : formatOf(output) };
}

function applyFlag(job: Poly2VoxJob, flag: string, nextArg: () => string | undefined): void {
  const name = flag.slice(1).toLowerCase();
  const file = (): string => flag.slice(2) || nextArg() || refuse(`${flag} needs a file`);
  const number = (least: number, most: number, pattern = /^\d+$/): number => {
    const value = Number(name.slice(1));
    if (pattern.test(name.slice(1)) && value >= least && value <= most) return value;
    return refuse(`${flag} needs a number from ${least} to ${most} joined to its letter`);
  };
  const decimal = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;

  if (name === 'y' || name === 'kd') return;
  if (name === 'c' || name === 'cm') job.centre = name === 'c' ? 'box' : 'mass';
  else if (name[0] === 'v') job.size = number(1, 1024);
  else if (name[0] === 's') job.scale = number(0, 1e9, decimal) || undefined;
  else if (name[0] === 'f') job.frame = number(0, 65_535);
  else if (name[0] === 'n') job.nextFrame = number(0, 65_535);
  else if (name[0] === 'r') job.blend = number(0, 1, decimal);
  else if (name[0] === 'l') job.filter = number(0, 4) === 4 ? 'area' : 'nearest';
  else if (name[0] === 'm') job.hasMips = number(0, 255) > 1;
  else if (name[0] === 't') job.texture = file();
  else if (name[0] === 'p') job.palette = file();
  else if (name[0] === 'z') job.archives.push(file());
  else {
    const instead = REFUSED[name.slice(0, 2)] ?? REFUSED[name[0]];
    refuse(instead ? `${flag} is not supported` : `${flag} is not a POLY2VOX flag`, instead);
  }
}

function formatOf(output: string): ModelFormat {
  const extension = extensionOf(output);
  if (Object.hasOwn(FORMATS, extension)) return FORMATS[extension];
  const cause = extension ? `${extension.toUpperCase()} output is not supported` : `"${output}" has no extension`;
  return refuse(cause, 'Name the output .kvx, .kv6, .vox or .vxl.');
}

function refuse(cause: string, hint?: string): never {
  throw usageError(cause, hint);
}
