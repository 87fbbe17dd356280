import type { MapPlace, MapSprite, Sector, Surface, Tags, Wall } from '../../core/build-map.js';
import type { ByteReader } from '../../core/byte-reader.js';
import type { ByteWriter } from '../../core/byte-writer.js';

/** One kind of record. They are the same in every version of the format, and in Blood's. */
export interface MapRecord<T> {
  /** The plural, for messages. */
  of: string;
  bytesEach: number;
  read(reader: ByteReader): T;
  write(writer: ByteWriter, value: T): void;
}

type Field = 'i8' | 'u8' | 'i16' | 'u16' | 'i32';

/** A run of fields in the file's order. */
type Layout<Name extends string> = Record<Name, Field>;

const WRITE_AS = { i8: 'u8', u8: 'u8', i16: 'u16', u16: 'u16', i32: 'u32' } as const;

function readFields<Name extends string>(reader: ByteReader, layout: Layout<Name>): Record<Name, number> {
  const values = {} as Record<Name, number>;
  for (const name in layout) values[name] = reader[layout[name] as Field]();
  return values;
}

function writeFields<Name extends string>(
  writer: ByteWriter,
  layout: Layout<Name>,
  values: Record<NoInfer<Name>, number>,
): void {
  for (const name in layout) writer[WRITE_AS[layout[name] as Field]](values[name]);
}

function plainRecord<Name extends string>(
  of: string,
  bytesEach: number,
  layout: Layout<Name>,
): MapRecord<Record<Name, number>> {
  return {
    of,
    bytesEach,
    read: (reader) => readFields(reader, layout),
    write: (writer, value) => writeFields(writer, layout, value),
  };
}

const TAGS: Layout<keyof Tags> = { lotag: 'i16', hitag: 'i16', extra: 'i16' };

const LOOK: Layout<Exclude<keyof Surface, 'z' | 'stat'>> = {
  picnum: 'i16',
  slope: 'i16',
  shade: 'i8',
  pal: 'u8',
  xPanning: 'u8',
  yPanning: 'u8',
};

/** The player's start. */
export const START: MapRecord<MapPlace> = plainRecord('starts', 16, {
  x: 'i32',
  y: 'i32',
  z: 'i32',
  angle: 'i16',
  sector: 'i16',
});

/** A sector. The fields of its ceiling and floor are interleaved. */
export const SECTOR: MapRecord<Sector> = {
  of: 'sectors',
  bytesEach: 40,
  read(reader) {
    const [firstWall, wallCount] = [reader.i16(), reader.i16()];
    const heights = [reader.i32(), reader.i32()];
    const stats = [reader.u16(), reader.u16()];
    const [ceiling, floor] = heights.map((z, i) => ({ z, stat: stats[i], ...readFields(reader, LOOK) }));
    return { firstWall, wallCount, ceiling, floor, visibility: reader.u8(), ...readFields(reader.skip(1), TAGS) };
  },
  write(writer, sector) {
    const { ceiling, floor } = sector;
    writer.u16(sector.firstWall).u16(sector.wallCount).u32(ceiling.z).u32(floor.z).u16(ceiling.stat).u16(floor.stat);
    for (const surface of [ceiling, floor]) writeFields(writer, LOOK, surface);
    writeFields(writer.u8(sector.visibility).zeros(1), TAGS, sector);
  },
};

/** A wall. */
export const WALL: MapRecord<Wall> = plainRecord('walls', 32, {
  x: 'i32',
  y: 'i32',
  point2: 'i16',
  nextWall: 'i16',
  nextSector: 'i16',
  cstat: 'u16',
  picnum: 'i16',
  overPicnum: 'i16',
  shade: 'i8',
  pal: 'u8',
  xRepeat: 'u8',
  yRepeat: 'u8',
  xPanning: 'u8',
  yPanning: 'u8',
  ...TAGS,
});

/** The clip distance is one byte. The unused byte after it is read with it and masked off. */
const SPRITE_FIELDS: MapRecord<MapSprite> = plainRecord('sprites', 44, {
  x: 'i32',
  y: 'i32',
  z: 'i32',
  cstat: 'u16',
  picnum: 'i16',
  shade: 'i8',
  pal: 'u8',
  clipDistance: 'u16',
  xRepeat: 'u8',
  yRepeat: 'u8',
  xOffset: 'i8',
  yOffset: 'i8',
  sector: 'i16',
  status: 'i16',
  angle: 'i16',
  owner: 'i16',
  xVelocity: 'i16',
  yVelocity: 'i16',
  zVelocity: 'i16',
  ...TAGS,
});

/** A sprite. */
export const SPRITE: MapRecord<MapSprite> = {
  ...SPRITE_FIELDS,
  read(reader) {
    const sprite = SPRITE_FIELDS.read(reader);
    return { ...sprite, clipDistance: sprite.clipDistance & 255 };
  },
};
