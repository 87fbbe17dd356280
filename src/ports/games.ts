/** Tiles that a game empties or draws into: the first, the last, and what for. */
export type ReservedTiles = readonly [first: number, last: number, use: string];

/** What sets a game apart, in whichever port. */
export interface GameFacts {
  title: string;
  /** What BuildLauncher calls it, if that starts it. */
  launcherName?: string;
  /** Whether XMAPEDIT edits its maps. */
  hasXmapedit?: true;
  /** What a model is put on. */
  binds: 'tile' | 'sprite';
  /** The file that holds its palette. */
  palette: string;
  /** How many bits that file has for each of red, green and blue. */
  paletteBits: 6 | 8;
  /** Whether its models must be in that palette. */
  needsPalette?: true;
  /** Whether its sprites are made with their z at the centre, and not at the bottom. */
  centresSprites?: true;
  /** How it comes to voxels of its own: by a tile's view type and VOXEL.DAT, or by the list in SWVOXFIL.TXT. */
  ownVoxels?: 'view-type' | 'list';
  /** By the number of views in a set: the degrees from one to the next, towards the model's +x side. */
  viewTurns: Readonly<Record<number, number | undefined>>;
  /** The tiles that its code keeps for itself. */
  reserved: readonly ReservedTiles[];
  /** Where there is room for new tiles, the best place first. */
  newTiles: readonly number[];
}

const RECORDS = {
  blood: {
    title: 'Blood',
    launcherName: 'Blood',
    hasXmapedit: true,
    binds: 'tile',
    palette: 'BLOOD.PAL',
    paletteBits: 8,
    needsPalette: true,
    centresSprites: true,
    ownVoxels: 'view-type',
    viewTurns: { 5: -45, 8: -45 },
    reserved: [
      [504, 504, 'mirrors'],
      [2342, 2342, 'fire'],
    ],
    newTiles: [6000],
  },
  duke3d: {
    title: 'Duke Nukem 3D',
    launcherName: 'Duke3D',
    binds: 'tile',
    palette: 'PALETTE.DAT',
    paletteBits: 6,
    needsPalette: true,
    viewTurns: { 2: 45, 3: 22.5, 4: 22.5, 5: 45, 7: 30, 8: 45, 9: 22.5, 12: 30, 16: 22.5 },
    reserved: [
      [13, 13, 'see-through floors'],
      [560, 560, 'mirrors'],
    ],
    newTiles: [6144],
  },
  sw: {
    title: 'Shadow Warrior',
    launcherName: 'Wang',
    binds: 'tile',
    palette: 'PALETTE.DAT',
    paletteBits: 6,
    needsPalette: true,
    ownVoxels: 'list',
    viewTurns: { 5: 45, 8: -45 },
    reserved: [
      [340, 340, 'mirrors'],
      [341, 341, 'see-through floors'],
      [2356, 2357, 'see-through floors'],
      [3830, 3837, 'camera screens'],
      [6000, 6007, 'mirrors'],
    ],
    newTiles: [6144, 6018],
  },
  doom: {
    title: 'Doom',
    binds: 'sprite',
    palette: 'PLAYPAL',
    paletteBits: 8,
    viewTurns: { 8: 45 },
    reserved: [],
    newTiles: [],
  },
} satisfies Record<string, GameFacts>;

/** A game, by the name that its ports give its DEF. */
export type Game = keyof typeof RECORDS;

/** The record of each game. */
export const GAME_FACTS: Readonly<Record<Game, GameFacts>> = RECORDS;

/** The games that a project can be for. */
export const GAMES = Object.keys(RECORDS) as Game[];

/** The game when nothing tells. */
export const DEFAULT_GAME: Game = 'blood';

/** A file that only one of the games has. Duke has none: it is what is left of those with a PALETTE.DAT. */
export const IDENTIFYING_FILES: readonly (readonly [Game, string])[] = [
  ['blood', 'BLOOD.PAL'],
  ['doom', 'PLAYPAL'],
  ['sw', 'SW.GRP'],
  ['sw', 'SWVOXFIL.TXT'],
  ['duke3d', 'PALETTE.DAT'],
];

/** The Build games' clock. A frame of a tile lasts 2^speed ticks. */
export const TICKS_A_SECOND = 120;

/** The degrees a second at which a model spins, as in Blood: one turn in 256 ticks of 1/120 s. */
export const SPIN_SPEED = 169;

/** The tiles that the games also draw into, in a port that keeps their own drawing code. */
export const ORIGINAL_RESERVED = {
  blood: [
    [4077, 4079, 'effects on the view'],
    [4080, 4095, 'mirrors'],
  ],
  sw: [[6016, 6017, "the tilted view and a saved game's picture"]],
} as const;
