import { builtinPalette } from '../../mod/builtin-palette.js';
import { previewModel } from '../../mod/preview/model.js';
import type { Library } from './library.js';
import type { Routes } from './server.js';

/** What the list and the model view ask of the server. */
export function modelRoutes(library: Library): Routes {
  return {
    get: {
      catalogue: () => library.catalogue(),
      model: ({ id, palette }) =>
        previewModel(
          library.pathOf(id),
          library.lookupFor(id),
          palette === 'builtin' ? builtinPalette() : library.options.palette,
        ),
    },
  };
}
