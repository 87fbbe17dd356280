// The models that the user has put down.

import type { BuildMap, MapSprite } from '../../../../core/build-map.js';
import type { CompiledLevel } from '../../../../level/level.js';
import type { ModelEntry } from '../../../shared/protocol.js';
import { onFloor } from './places.js';
import { draftOf, type Thing, thingOf } from './things.js';

/** Which model was put down, and where and at what repeats. All else follows the files. */
export interface Dropped {
  id: string;
  sprite: MapSprite;
}

/** The things of dropped models, each on the floor as it lies in `level`. A model whose file is gone has none. */
export function droppedThings(dropped: Dropped[], models: ModelEntry[], level: CompiledLevel, map?: BuildMap): Thing[] {
  return dropped.flatMap(({ id, sprite }, drop) => {
    const entry = models.find((model) => model.id === id);
    return entry ? { ...thingOf(onFloor(level, sprite, map), map), own: draftOf(entry), drop } : [];
  });
}
