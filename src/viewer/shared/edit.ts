// What the Edit tab and the server tell each other.

import type { Vec3 } from '../../core/vec.js';
import type { Port } from '../../ports/index.js';
import type { IndexedCells } from '../../voxel/edit/model.js';
import type { PaletteRamps } from '../../voxel/edit/palette-ramps.js';
import type { ModelQuery, Preview, PreviewMip, PreviewSprite, Recipe } from './protocol.js';

/** The key of the one model that is begun from nothing, until it is saved. */
export const NEW_MODEL = 'new';

/** Which model to edit, and which of its frames. */
export type EditQuery = ModelQuery & { frame?: string };

/** A model to begin from nothing. It takes its palette and its folder from the model of `id`, if there is one. */
export type NewQuery = Partial<ModelQuery> & { side: string; tile?: string };

/** Commands to run, and the folder in which to run them. */
export interface Steps {
  folder: string;
  commands: Recipe['commands'];
}

/** Where an edited model goes. */
export interface EditFile {
  /** The same in every run of the viewer, unlike the id. */
  key: string;
  name: string;
  /** Tells this content of its files from any other. */
  checksum: number;
  /** Present if it is saved as another file. */
  copy?: {
    /** As a sentence. */
    reason: string;
    name: string;
    /** Where that goes, for people to read. Without one it can only be downloaded. */
    folder?: string;
    /** The name of the project file that can take the copy in place of the source. */
    project?: string;
  };
  /** How a file that is saved in place gets into a mod: what to run, once any `project` lists it. */
  build?: Steps & { project?: string };
}

/** A model, with all that editing it takes. */
export interface EditSource {
  file: EditFile;
  model: PreviewMip;
  /** Which of the source's frames it is. */
  frame: number;
  palette: Preview['palette'];
  paletteName: string;
  /** Whether it may be matched to another palette, as it is not known to have its game's. */
  isPaletteFree: boolean;
  ramps: PaletteRamps;
  /** The palette that its KVX carries, if that is not the one in which it is shown. */
  storedPalette?: Uint8Array;
  /** The port as in which it stands. */
  port: Port;
  /** Whether the game puts the middle of its box on a tile that a build does not draw anew. */
  hangsOnMiddle: boolean;
  /** The picture to trace, with its top left corner in cells and its pixels to the cell. */
  tile: { picture: PreviewSprite; left: number; top: number; scale: number };
}

/** An edited model on its way into a file or the level. */
export interface EditedModel extends IndexedCells, Pick<EditSource, 'palette' | 'storedPalette'> {
  pivot: Vec3;
}

/** An edited model to write. */
export interface SaveRequest {
  /** That of its source or, for a new model, of the one in whose folder it goes. */
  id?: string;
  port: Port;
  model: EditedModel;
  /** The name of a copy. Without one the source is written. */
  name?: string;
  /** Whether the source's project is to take the copy in its place. */
  joinsProject?: boolean;
  /** The {@link EditFile.checksum} at which the edit began. */
  checksum?: number;
  /** Whether to write over a file that has changed since then, or that has the copy's name. */
  replaces?: boolean;
}

/** What came of a save. There is none if the file in the way was not to be replaced. */
export interface Saved {
  /** That of the file which was written. */
  id: string;
  file: EditFile;
  /** The name under which the file's old content was kept. */
  backup?: string;
  /** How to compare the file with that backup. */
  review?: Steps;
  notes: string[];
}
