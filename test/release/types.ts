// A typed program written against the first release. The package test compiles it against the packed declarations.
import * as voxtool from 'voxtool';
import { diskLookup } from 'voxtool/node';

export type {
  ArchiveEntry,
  ArtFile,
  Axis,
  BitGrid,
  Bitmap,
  Conversion,
  ConvertedModel,
  ConvertOptions,
  ErrorCode,
  ErrorDetails,
  FileLookup,
  Filter,
  Finding,
  IndexedColours,
  IndexedModel,
  KvxFile,
  KvxMip,
  MatchOptions,
  ModelCheckOptions,
  ModelFile,
  ModelFormat,
  NamedPivot,
  PackOptions,
  Palette,
  PartPlace,
  PictureFormat,
  PictureOptions,
  PivotChoice,
  Severity,
  SignedAxis,
  Sprite,
  SpriteOptions,
  Target,
  Tile,
  TileAnimation,
  Vec3,
  ViewType,
  VoxelModel,
  WriteOptions,
} from 'voxtool';

const lookup: voxtool.FileLookup = diskLookup();
const palette: voxtool.Palette = await voxtool.loadPalette('builtin', lookup);
const targets: voxtool.Target[] = ['eduke32', 'raze', 'dos', 'gzdoom'];
const options: voxtool.ConvertOptions = {
  size: 8,
  height: undefined,
  scale: undefined,
  aspect: 'build',
  up: 'z',
  front: '-y',
  pivot: [1, 2, 3],
  skin: undefined,
  allowMissingSkins: true,
  filter: 'nearest',
  alpha: 'cutout',
  frame: 0,
  frames: undefined,
  split: false,
  palette,
  fullbrights: true,
  format: 'kvx',
  target: targets[0],
};
const { models, notes }: voxtool.Conversion = await voxtool.convert(
  'node_modules/voxtool/samples/crate.3ds',
  lookup,
  options,
);
const model: voxtool.IndexedModel = voxtool.halve(voxtool.matchPalette(models[0].model, palette, { dither: true }));
const bytes: Uint8Array = voxtool.writeModel(model, { format: 'kvx', target: 'dos' });
const findings: voxtool.Finding[] = voxtool.checkModel(bytes, 'a.kvx', { palette, target: 'raze' });
const error = new voxtool.VoxtoolError('io', 'a cause', { hint: 'A way out.', file: 'a.kvx', line: 1 });

export const texts: string[] = [
  ...notes,
  ...voxtool.readModel(bytes).notes,
  ...findings.map(({ message }) => message),
  error.hint ?? error.message,
];
