// The museum. The visitor stands in the porch and looks north through the hall to the garden. The crypt lies down a
// ramp to the west, and the vault behind a door to the east. sectors.js says what a space may have.
import { box, octagon, polygon, square } from './plan.js';

/** West and east, for what is mirrored. */
export const SIDES = [-1, 1];

const STONE = { floor: 0, ground: 'marble', roof: 'marble', walls: 'ashlar', shade: 5, visibility: 248 };
const GALLERY = { ...STONE, ceiling: 128, ground: 'parquet', roof: 'coffer', walls: 'gallery' };
const OUTDOORS = { ...STONE, ceiling: 144, ground: 'paving', roof: 'sky', shade: 0, visibility: 244 };
const CELLAR = { floor: -48, ceiling: 48, ground: 'paving', roof: 'rubble', walls: 'rubble', shade: 18, visibility: 0 };
const DOORWAY = { ...STONE, ceiling: 72, roof: 'trim', walls: 'trim' };

/** A pedestal on a floor of height `floor`. */
function pedestal(x, y, { floor = 0, shade = 0 } = {}) {
  return { outline: square(x, y, 20), floor: floor + 16, ground: 'marble', sides: 'plinth', stretch: true, shade };
}

/** A column with its base, and its capital at height `top`. */
function column(x, y, top) {
  const shaft = { outline: octagon(x, y, 9), solid: true, sides: 'column', stretch: true };
  return { outline: square(x, y, 12), floor: 6, ceiling: top, ground: 'marble', sides: 'marble', parts: [shaft] };
}

/** A low kerb of marble around `parts`. */
const kerb = (outline, floor, ...parts) => ({ outline, floor, ground: 'marble', sides: 'marble', parts });

/** A patch of light around `parts`. */
const glow = (x, y, radius, shade, ...parts) => ({ outline: octagon(x, y, radius), shade, parts });

/** The x and height of each corner of the arch between the hall and the garden. */
const ARCH = polygon(-48, 72, -44, 90, -32, 104, -12, 112, 12, 112, 32, 104, 44, 90, 48, 72);

const arch = ARCH.slice(1).map(([x2, height2], i) => {
  const [x1, height1] = ARCH[i];
  const ceiling = (x) => height1 + ((height2 - height1) * (x - x1)) / (x2 - x1);
  return { ...STONE, outline: box(x1, -400, x2, -384), ceiling };
});

const porch = [
  { ...STONE, outline: box(-64, 0, 64, 12), floor: 6, ceiling: 104, shade: 3 },
  { ...STONE, outline: box(-64, 12, 64, 24), floor: 12, ceiling: 104 },
  {
    ...STONE,
    outline: polygon(-80, 24, 80, 24, 80, 88, 48, 120, -48, 120, -80, 88),
    floor: 12,
    ceiling: 116,
    ground: 'floorTiles',
    roof: 'coffer',
    shade: 7,
    parts: [{ outline: box(-24, 116, 24, 120), ceiling: 97, sides: 'trim', roof: 'trim', walls: 'trim' }],
  },
  { outline: box(-24, 120, 24, 124), solid: true, sides: 'door', stretch: true, shade: 7 },
];

const nave = {
  ...STONE,
  outline: box(-32, -384, 32, 0),
  ceiling: 176,
  ground: 'carpet',
  roof: 'skylight',
  shade: 0,
  roofShade: 0,
  parts: [pedestal(0, -80)],
};

/** One side of the hall from the carpet outwards: the pitched roof, the columns, the aisle and its window. */
const wing = (side) => [
  {
    ...GALLERY,
    outline: box(32 * side, -384, 96 * side, 0),
    ceiling: (x) => 184 - Math.abs(x) / 2,
    ground: 'floorTiles',
    walls: 'ashlar',
    shade: 2,
    parts: [pedestal(64 * side, -128), pedestal(64 * side, -256)],
  },
  {
    ...STONE,
    outline: box(96 * side, -384, 128 * side, 0),
    ceiling: 96,
    sides: 'ashlar',
    parts: [-64, -192, -320].map((y) => column(112 * side, y, 91)),
  },
  {
    ...GALLERY,
    outline: box(128 * side, -384, 208 * side, 0),
    shade: 8,
    parts: [-144, -240].map((y) => glow(168 * side, y, 36, 2, pedestal(168 * side, y, { shade: 1 }))),
  },
  ...[-384, -392].map((y) => ({
    ...STONE,
    outline: box(144 * side, y - 8, 192 * side, y),
    floor: 32,
    ceiling: 83,
    shade: 1,
    screen: 'stainedGlass',
  })),
];

const portico = {
  ...STONE,
  outline: box(-112, -448, 112, -400),
  ceiling: 114,
  ground: 'floorTiles',
  roof: 'coffer',
  sides: 'ashlar',
  shade: 7,
  parts: [-96, -64, 64, 96].map((x) => column(x, -432, 108)),
};

/** One side of the garden. Walls reach up to the sky in front of them, so a sloping sky makes the gable. */
const gardenSide = (side) => [
  { outline: box(0, -456, 112 * side, -448), ceiling: (x) => 186 - (3 * Math.abs(x)) / 8 },
  { outline: box(112 * side, -432, 304 * side, -400), shade: 7 },
  kerb(box(96 * side, -624, 240 * side, -480), 4, {
    outline: box(100 * side, -620, 236 * side, -484),
    ground: 'grass',
    parts: [pedestal(136 * side, -552, { floor: 4 })],
  }),
];

const planter = (x) => kerb(square(x, -720, 16), 22, { outline: square(x, -720, 12), ground: 'grass' });

const terrace = {
  outline: box(-304, -752, 304, -672),
  floor: 16,
  ground: 'floorTiles',
  sides: 'ashlar',
  parts: [-240, -112, 112, 240].map(planter),
};

const garden = [
  {
    ...OUTDOORS,
    outline: box(-304, -752, 304, -400),
    parts: [
      portico,
      kerb(octagon(0, -544, 48), 10, { outline: octagon(0, -544, 40), floor: 4, ground: 'water' }),
      { outline: box(-32, -672, 32, -624), floor: (_, y) => (-624 - y) / 3, ground: 'marble', sides: 'ashlar' },
      terrace,
      ...SIDES.flatMap(gardenSide),
    ],
  },
  // A sector of no height under the sky is a wall with sky above it.
  {
    ...OUTDOORS,
    outline: polygon(-312, -760, 312, -760, 312, -400, 304, -400, 304, -752, -304, -752, -304, -400, -312, -400),
    floor: 64,
    ceiling: 64,
    sides: 'brick',
  },
];

const passage = [
  { ...DOORWAY, outline: box(208, -352, 224, -304) },
  {
    ...STONE,
    outline: polygon(224, -384, 288, -384, 288, -320, 256, -288, 224, -288),
    ceiling: 88,
    ground: 'floorTiles',
    roof: 'coffer',
    shade: 9,
  },
  { ...STONE, outline: box(232, -400, 280, -384), ceiling: 72 },
];

const vault = [
  { ...DOORWAY, outline: box(208, -80, 216, -32) },
  { ...DOORWAY, outline: box(216, -80, 224, -32), ceiling: 0, opensTo: 73, sides: 'door', stretch: true, lotag: 20 },
  { ...DOORWAY, outline: box(224, -80, 232, -32) },
  {
    ...GALLERY,
    outline: octagon(312, -56, 80),
    shade: 8,
    parts: [
      {
        outline: octagon(312, -56, 40),
        ceiling: 144,
        ground: 'floorTiles',
        roof: 'skylight',
        walls: 'trim',
        shade: 1,
        roofShade: 0,
        parts: [pedestal(312, -56)],
      },
    ],
  },
];

/** The ramp falls by 16 in each stretch, and grows darker. */
const ramp = [0, 1, 2].map((i) => ({
  ...CELLAR,
  outline: box(-224 - 48 * i, -360, -272 - 48 * i, -296),
  floor: (x) => (x + 224) / 3,
  ceiling: (x) => (x + 224) / 3 + 88,
  shade: 9 + 3 * i,
}));

const crypt = [
  { ...DOORWAY, outline: box(-224, -352, -208, -304) },
  ...ramp,
  { ...CELLAR, outline: polygon(-416, -360, -368, -360, -368, -272, -448, -272, -448, -328), ceiling: 40, shade: 11 },
  { ...CELLAR, outline: box(-432, -272, -384, -256), ceiling: 24, shade: 14 },
  {
    ...CELLAR,
    outline: polygon(-480, -256, -336, -256, -304, -224, -304, -64, -336, -32, -480, -32, -512, -64, -512, -224),
    parts: [
      pedestal(-360, -104, { floor: -48, shade: 18 }),
      glow(-456, -112, 48, 14, glow(-456, -112, 36, 10, pedestal(-456, -112, { floor: -48, shade: 10 }))),
      ...[-464, -352].map((x) => ({ outline: square(x, -192, 12), solid: true })),
    ],
  },
  ...[-32, -28].map((y) => ({
    ...CELLAR,
    outline: box(-440, y, -376, y + 4),
    ceiling: 24,
    shade: 12,
    screen: 'grate',
  })),
  { ...CELLAR, outline: box(-448, -24, -368, 24), ceiling: 32, ground: 'water', shade: 8 },
];

/** Every space of the level. */
export const ROOMS = [...porch, nave, ...SIDES.flatMap(wing), ...arch, ...garden, ...passage, ...vault, ...crypt];
