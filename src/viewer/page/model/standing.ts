// How high a model is when its sprite has been set down on the floor.

import {
  fallbackTile,
  fittingTile,
  hasCentredSprites,
  type SpriteSetup,
  spriteHeight,
  standingHeight,
} from '../../../ports/placement.js';
import { editedModel, frameOf, type ModelState, type Subject } from './state.js';

/** A model on its sprite. Heights are in voxels above the floor. */
export interface Standing {
  setup: SpriteSetup & { scale: number };
  /** The height of the sprite's position. */
  sprite: number;
  /** The height of the bottom of the model's box. */
  bottom: number;
  /** The heights depend on a tile that is not at hand, and that is taken to fit the model as its file has it. */
  isGuess: boolean;
}

/** Where the model stands as it is being edited, on the tile that the game would give it. */
export function standingOf(
  { entry, port: shown, model: loaded }: Subject,
  state: Pick<ModelState, 'frame' | 'pivot' | 'isCentred'>,
): Standing {
  const { sprite: picture, mips } = frameOf(loaded, state);
  const { scale, standsAs: port = shown } = loaded;
  const model = editedModel(loaded, state);
  const centred = state.isCentred && hasCentredSprites(port);
  const isGuess = centred && entry.uses[0]?.tile !== undefined && !picture.isTile;
  const known = picture.followsPivot ? fallbackTile(model, scale) : picture;
  const tile = picture.isTile ? known : isGuess ? fittingTile(mips[0].model, scale) : undefined;

  const setup = { centred, scale, tile };
  return { setup, sprite: spriteHeight(model, port, setup), bottom: standingHeight(model, port, setup), isGuess };
}
