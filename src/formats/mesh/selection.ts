// Leaving parts of a mesh out by their names.

import { usageError, VoxtoolError } from '../../core/errors.js';
import { globMatcher } from '../../core/glob.js';
import type { Mesh } from '../../core/mesh.js';
import { option } from '../../core/option-names.js';
import type { OptionsOf } from '../../core/options.js';
import { didYouMean } from '../../core/suggest.js';
import { text } from '../../core/values.js';

/** A run of a mesh's triangles, and the names of the nodes, object or surface that it belongs to. */
export interface NamedPart {
  names: readonly string[];
  triangleCount: number;
}

/** What a mesh needs for its parts to be chosen. All triangles of a part have one material. */
interface Parted extends Pick<Mesh, 'triangles' | 'triangleMaterials'> {
  materials: { name: string }[];
  namedParts?: NamedPart[];
}

/** The parts of one name, for `info`. */
export interface PartDescription {
  name: string;
  triangles: number;
  /** The other names that cover it, such as those of the nodes above it. */
  within: string[];
  materials: string[];
}

const NAME = text('GLOB', 'the name of a part, in which * stands for anything');

/** Which parts of a mesh to take. */
export const SELECTION_OPTIONS = {
  hide: {
    describe: 'Leave out the nodes, objects, surfaces or materials of this name',
    type: NAME,
    many: true,
    example: ['*Shield'],
  },
  only: { describe: 'Leave out all but those of this name', type: NAME, many: true, example: ['Body', 'Sword'] },
} as const;

/** The values of {@link SELECTION_OPTIONS}. */
export type Selection = OptionsOf<typeof SELECTION_OPTIONS>;

/** Whether the options name any parts. */
export const selectsParts = ({ hide = [], only = [] }: Selection): boolean => [hide, only].flat().length > 0;

/** The parts that have a name, under the first of theirs, each with the other names that cover it. */
export function describeParts(mesh: Parted): PartDescription[] {
  const parts = new Map<string, PartDescription>();
  for (const { part, material } of runsOf(mesh)) {
    const [name, ...others] = new Set(part.names.filter(Boolean));
    if (name === undefined) continue;
    const { triangles = 0, within = [], materials = [] } = parts.get(name) ?? {};
    parts.set(name, {
      name,
      triangles: triangles + part.triangleCount,
      within: [...new Set([...within, ...others])],
      materials: [...new Set([...materials, mesh.materials[material].name])],
    });
  }
  return [...parts.values()];
}

/** Takes from any of the meshes the triangles that the options leave out, and the materials of those. Vertices stay. */
export function partSelector<T extends Parted>(meshes: T[], selection: Selection): (mesh: T) => T {
  if (!selectsParts(selection)) return (mesh) => mesh;
  const isShown = partFilter(meshes.flatMap(namesIn), selection);
  return (mesh) => withParts(mesh, isShown);
}

/** Whether the options show each part. After them come the materials that are missing from a part that is shown. */
export function shownParts(
  { parts, materials }: { parts: PartDescription[]; materials: { name: string }[] },
  selection: Selection,
): { name: string; isShown: boolean }[] {
  const namesOf = ({ name, within }: PartDescription): string[] => [name, ...within];
  const isShown = partFilter([...parts.flatMap(namesOf), ...materials.map(({ name }) => name)], selection);
  const states = parts.map((part) => {
    const missing = part.materials.filter((material) => !isShown([...namesOf(part), material]));
    return { name: part.name, isShown: missing.length < part.materials.length, missing };
  });
  const missing = new Set(states.flatMap((state) => (state.isShown ? state.missing : [])));
  return [
    ...states.map(({ name, isShown }) => ({ name, isShown })),
    ...[...missing].filter(Boolean).map((name) => ({ name, isShown: false })),
  ];
}

/** The parts that have triangles, each with the place of its first triangle and of its material. */
function* runsOf(mesh: Parted): Generator<{ part: NamedPart; first: number; material: number }> {
  let first = 0;
  for (const part of mesh.namedParts ?? []) {
    if (part.triangleCount > 0) yield { part, first, material: mesh.triangleMaterials[first] };
    first += part.triangleCount;
  }
}

/** Tells from a part's own names whether the options leave it in. `all` has every name of the mesh. */
function partFilter(all: readonly string[], selection: Selection): (own: readonly string[]) => boolean {
  const names = [...new Set(all)].filter(Boolean);
  const [hidden, wanted] = (['hide', 'only'] as const).map(
    (key) => new Set([selection[key] ?? []].flat().flatMap((glob) => namesMatching(glob, names, key))),
  );
  return (own) => !own.some((name) => hidden.has(name)) && (wanted.size === 0 || own.some((name) => wanted.has(name)));
}

function namesIn({ namedParts = [], materials }: Parted): string[] {
  return [...namedParts.flatMap(({ names }) => names), ...materials.map(({ name }) => name)];
}

/** Letter case counts only where some name has it as typed, so that `Knight_*` spares the material `knight_skin`. */
function namesMatching(glob: string, names: string[], key: keyof Selection): string[] {
  if (names.includes(glob)) return [glob];
  // A slash in a name, as a Quake shader's has, does not stop a `*`.
  const unslashed = (name: string): string => name.replace(/[\\/]/g, '\u2215');
  for (const heedsCase of [true, false]) {
    const matches = globMatcher(unslashed(glob), { heedsCase });
    const found = names.filter((name) => matches(unslashed(name)));
    if (found.length > 0) return found;
  }
  const otherwise = glob.includes(',') ? 'Give each name by itself.' : '"voxtool info" lists the names.';
  throw new VoxtoolError('missing', `no part is named "${glob}", which ${option(key)} asks for`, {
    hint: didYouMean(glob.replaceAll('*', ''), names, otherwise),
  });
}

function withParts<T extends Parted>(mesh: T, isShown: (names: readonly string[]) => boolean): T {
  const places = new Map<number, number>();
  const triangles = new Uint32Array(mesh.triangles.length);
  const triangleMaterials = new Uint16Array(mesh.triangleMaterials.length);
  const namedParts: NamedPart[] = [];
  let count = 0;
  for (const { part, first, material } of runsOf(mesh)) {
    if (!isShown([...part.names, mesh.materials[material].name])) continue;
    const place = places.get(material) ?? places.size;
    places.set(material, place);
    triangles.set(mesh.triangles.subarray(3 * first, 3 * (first + part.triangleCount)), 3 * count);
    triangleMaterials.fill(place, count, count + part.triangleCount);
    namedParts.push(part);
    count += part.triangleCount;
  }
  if (count === 0) {
    throw usageError(
      `${option('hide')} and ${option('only')} leave nothing of it`,
      'A name also covers all that is below its node, and all that has its material. "voxtool info" lists them.',
    );
  }
  return {
    ...mesh,
    triangles: triangles.slice(0, 3 * count),
    triangleMaterials: triangleMaterials.slice(0, count),
    materials: [...places.keys()].map((material) => mesh.materials[material]),
    namedParts,
  };
}
