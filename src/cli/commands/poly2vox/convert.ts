import { withOpaqueIndices, writeModel } from '../../../assets/model-files.js';
import { getBit } from '../../../core/bit-grid.js';
import type { FileLookup } from '../../../core/lookup.js';
import type { Mesh, MeshAxes } from '../../../core/mesh.js';
import type { Palette } from '../../../core/palette.js';
import { scale, type Vec3 } from '../../../core/vec.js';
import type { VoxelModel } from '../../../core/voxel-model.js';
import { loadMesh, type MeshAsset, pickFrame } from '../../../formats/mesh/index.js';
import { writeKvx } from '../../../formats/voxel/kvx.js';
import { kvxFromModels } from '../../../formats/voxel/kvx-model.js';
import { modelsOfPoses } from '../../../operations/convert/from-mesh.js';
import { type Conversion, finishConversion } from '../../../operations/convert/index.js';
import { settingsOf } from '../../../operations/convert/options.js';
import { namedPivot } from '../../../ports/placement.js';
import type { Poly2VoxJob } from './arguments.js';
import { asGround, scaleForWorld } from './world.js';

/** POLY2VOX turns a 3DS like a Quake model, and takes an STL's axes for KVX's, which stands a Z-up one on its head. */
const AXES: Readonly<Record<string, MeshAxes>> = {
  '3DS': { up: 'z', front: 'x' },
  ASC: { up: 'z', front: 'x' },
  STL: { up: '-z', front: 'y' },
};

/** What `/s1` means in voxels for each unit of the mesh, where it is not 1. */
const SCALE_UNITS: Readonly<Record<string, number>> = { MD2: 32, MD3: 0.32 };

/** Converts the mesh at `path` with POLY2VOX's axes, scale and pivot. */
export async function convertAsPoly2Vox(
  path: string,
  lookup: FileLookup,
  job: Poly2VoxJob,
  palette?: Palette,
): Promise<Conversion & { bytes: Uint8Array }> {
  const asset = await loadMesh(path, lookup, { skin: job.texture });
  const pose = poseOf(asset, job);
  const isWorld = job.format === 'vxl';
  const asked = job.scale === undefined ? { size: job.size } : { scale: job.scale * (SCALE_UNITS[asset.format] ?? 1) };
  const settings = settingsOf({
    ...AXES[asset.format],
    ...(isWorld ? { scale: scaleForWorld(pose, AXES[asset.format]) } : asked),
    filter: job.filter,
    format: job.format,
    palette,
  });
  const { models, scale: voxelsPerUnit } = await modelsOfPoses({ poses: [pose] }, settings);
  const placed = { ...models[0], pivot: pivotOf(models[0], asset.format, job) };
  const conversion = finishConversion({ models: [placed], scale: voxelsPerUnit, notes: asset.notes }, settings);
  const [{ model }] = conversion.models;
  if (isWorld) return { ...conversion, notes: asset.notes, bytes: writeModel(asGround(model), { format: 'vxl' }) };
  const isSingleMip = job.format === 'kvx' && !job.hasMips;
  const bytes = isSingleMip
    ? writeKvx(kvxFromModels([withOpaqueIndices(model)]))
    : writeModel(model, { format: job.format });
  return { ...conversion, bytes };
}

function poseOf(asset: MeshAsset, { frame = 0, nextFrame = frame, blend }: Poly2VoxJob): Mesh {
  const [from, to] = [frame, nextFrame].map((number) => asset.pose(pickFrame(asset, number)));
  if (blend === 0) return from;
  return { ...from, positions: from.positions.map((value, i) => value + blend * (to.positions[i] - value)) };
}

/** The mesh's origin, which a KVX keeps only in x and y. An STL is first centred on its box. */
function pivotOf(model: VoxelModel, meshFormat: string, { centre, format }: Poly2VoxJob): Vec3 {
  const middle = namedPivot(model.size, 'center');
  if (centre === 'mass') return centreOfMass(model);
  if (centre === 'box' || meshFormat === 'STL' || format === 'slab6-vox') return middle;
  return format === 'kvx' ? [model.pivot[0], model.pivot[1], middle[2]] : model.pivot;
}

function centreOfMass({ size, solid }: VoxelModel): Vec3 {
  let [sumX, sumY, sumZ, count] = [0, 0, 0, 0];
  for (let x = 0; x < size[0]; x++) {
    for (let y = 0; y < size[1]; y++) {
      for (let z = 0; z < size[2]; z++) {
        if (!getBit(solid, x, y, z)) continue;
        sumX += x + 0.5;
        sumY += y + 0.5;
        sumZ += z + 0.5;
        count++;
      }
    }
  }
  return scale([sumX, sumY, sumZ], 1 / count);
}
