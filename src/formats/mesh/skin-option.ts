import { VoxtoolError } from '../../core/errors.js';
import { findFile } from '../../core/find-files.js';
import { option } from '../../core/option-names.js';
import { findSkin } from './skin-search.js';
import type { MeshContext, MeshSource, SkinImage, SourceMaterial } from './source.js';

/**
 * Puts the image that the `skin` option names in place of the skins that are missing. If none is, it replaces them
 * all, and if there are none, it covers every face that has texture coordinates.
 */
export function applySkinOption(source: MeshSource, context: MeshContext): MeshSource {
  if (context.skin === undefined || source.tookSkinOption) return source;
  const skin = findChosenSkin(context.skin, source, context);
  const isMissing = (material: SourceMaterial): boolean => material.skin?.status === 'missing';
  const hasSkin = (material: SourceMaterial): boolean => material.skin !== undefined;
  const isMapped = (material: SourceMaterial): boolean => !material.unmapped;
  const takesIt = [isMissing, hasSkin, isMapped].find((test) => source.materials.some(test));
  if (!takesIt) {
    return {
      ...source,
      notes: [...source.notes, `${option('skin')} is not used, as the mesh has no texture coordinates`],
    };
  }
  const withSkin = (material: SourceMaterial): SourceMaterial => ({
    ...material,
    skin,
    layers: material.layers?.filter(({ blend, image }) => blend === 'mask' && image.status !== 'missing'),
  });
  return {
    ...source,
    materials: source.materials.map((material) => (takesIt(material) ? withSkin(material) : material)),
  };
}

function findChosenSkin(name: string, { skinSets = [] }: MeshSource, context: MeshContext): SkinImage {
  const path = findFile(name, context.lookup);
  if (path !== undefined) return { name, status: 'found', path };
  const image = findSkin(name, context, { anyExtension: true });
  if (image.status !== 'missing') return image;
  throw noSuchSkin(name, skinSets);
}

/** The error for a `skin` option that leads nowhere. */
export function noSuchSkin(name: string, skinSets: string[]): VoxtoolError {
  return new VoxtoolError('missing', `cannot find "${name}", which ${option('skin')} names`, {
    hint:
      skinSets.length > 0
        ? `The model's skin sets are: ${skinSets.join(', ')}.`
        : `Give ${option('skin')} the path of an image, or the name of one beside the model.`,
  });
}
