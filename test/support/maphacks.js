import { md4 } from '../../src/core/md4.js';
import { writeMap } from '../../src/formats/game/map.js';
import { spriteOf } from './level-assets.js';
import { mapOf, rectangle } from './maps.js';

/** A room with `count` sprites of tile 9 side by side. They face someone at 256,2048 who looks east. */
export function mapWith(count) {
  const sprites = Array.from({ length: count }, (_, at) =>
    spriteOf({ picnum: 9, x: 1024, y: 2048 + 384 * (at - 1), angle: 1024, xRepeat: 96, yRepeat: 96 }),
  );
  return writeMap({ ...mapOf([{ loops: [rectangle(0, 0, 4096, 4096)] }]), sprites });
}

/** The map that the maphacks of the tests are for. */
export const MAP = mapWith(3);

/** A `mapinfo` that gives NAME.MAP the maphack hacks/NAME.mhk. */
export const infoOf = (digest = md4(MAP), name = 'E1M1') =>
  `mapinfo { mapfile "${name}.MAP" mapmd4 ${digest.toUpperCase()} mhkfile "hacks/${name}.mhk" }\n`;
