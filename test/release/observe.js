// What a program can rely on in a built copy of voxtool, found by running it. It uses nothing of the source.
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { on } from 'node:events';
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

const COMMANDS = [
  ...['convert', 'info', 'halve', 'palette', 'pivot', 'transform', 'sprite', 'art list', 'art extract', 'art add'],
  ...['pack', 'unpack', 'init', 'build', 'check', 'view', 'bsp'],
];

/** They run in this order in a copy of the samples. */
const LINES = [
  'convert . -o out/models --palette builtin',
  'convert crate.3ds -o out/own.kvx --height 20 --aspect build --up +z --front -y --pivot feet --filter nearest',
  'convert chest.md2 --frames all --scale 0.3 --target gzdoom -o out/frames',
  'convert cannon.asc --split --target dos --size 150 -o out/parts',
  'convert robot.md3 --frame 0 --size 24 --alpha ignore --pivot 1,2,3 -o out/robot.kv6',
  'convert out/models/crate.kvx --size 16 -o out/crate.vox',
  'convert out/models/crate.kvx --size 16 --format slab6-vox -o out/slab6.vox',
  'convert crate.3ds --size 0',
  'convert missing.3ds',
  'halve out/models --times 2 -o out/halved',
  'palette out/own.kvx --palette builtin --dither -o out/remapped',
  'palette --palette builtin --export out/builtin.pal',
  'pivot out/models/crate.kvx',
  'pivot out/models/crate.kvx --set feet --target dos -o out/pivoted',
  'transform out/halved/cannon.kvx --rotate z:90 --flip x --crop --double --fill -o out/transformed',
  'sprite out/halved/robot.kvx --format png --angles 5 --order blood --scale 2 -o out/sprites',
  'sprite out/halved/robot.kvx --turntable -o out/sprites',
  'art add out/TILES015.ART out/halved/crate.kvx --tile 4000 --view voxel --voxel-id 40 --palette builtin',
  'art list out/TILES015.ART',
  'art extract out/TILES015.ART --palette builtin --format pcx -o out/tiles',
  'pack -o out/mod.grp out/halved',
  'pack -o out/mod.rff out/halved/crate.kvx --id crate.kvx=40',
  'pack -o out/mod.grp --update out/TILES015.ART --remove robot.kvx',
  'unpack out/mod.grp --only *.kvx -o out/unpacked',
  'build',
  'check dist/eduke32/samples.zip --strict',
  'check out/own.kvx --palette builtin --target dos',
  'info out/own.kvx out/mod.rff out/TILES015.ART out/builtin.pal robot.md3 crate.png level/sample.map voxtool.toml',
  'init out/halved --game duke3d --palette builtin --tile 5200',
  'build out/halved --target raze',
  'bsp level/sample.map',
];

const NOT_PINNED = /^\.voxtool|\/\.voxtool|\.toml$/;

/** The path and type of everything in a value, such as `.parts[].size[]:number`. */
function shapeOf(value, path = '') {
  if (ArrayBuffer.isView(value) || value?.$array) return [`${path}:${value.$array ?? value.constructor.name}`];
  if (Array.isArray(value)) return value.flatMap((item) => shapeOf(item, `${path}[]`));
  if (value === null || typeof value !== 'object') return [`${path}:${value === null ? 'null' : typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => shapeOf(item, `${path}.${key}`));
}

function starter(root, cwd) {
  const settings = { cwd, encoding: 'utf8', env: { ...process.env, VOXTOOL_GAME_DIR: '' } };
  return (start, line) => start(process.execPath, [join(root, 'bin/voxtool.js'), ...line.split(' ')], settings);
}

/** The flags of every command. */
export function flags(root, cwd) {
  const help = (command) => starter(root, cwd)(spawnSync, `${command} --help`).stdout;
  return COMMANDS.map((command) => [command, help(command).match(/(?<=^ +(-\w, )?)--?[\w-]+/gm)]);
}

/** The exit status and the JSON of each line, and a digest of each file that they write. */
export function runs(root, cwd) {
  cpSync(join(root, 'samples'), cwd, { recursive: true });
  const run = (line) => starter(root, cwd)(spawnSync, line);
  const results = LINES.map((line) => {
    const { status, stdout } = run(`${line} --json`);
    const objects = stdout.split('\n').filter(Boolean).map(JSON.parse);
    return [line, [`exit:${status}`, ...objects.flatMap((object) => shapeOf(object))]];
  });
  run('poly2vox crate out/poly2vox.kvx /v24 /c');
  const names = readdirSync(cwd, { recursive: true }).map((name) => name.replaceAll('\\', '/'));
  const written = names.filter((name) => /^(out|dist)\//.test(name) && !NOT_PINNED.test(name));
  const digest = (name) =>
    createHash('sha256')
      .update(readFileSync(join(cwd, name)))
      .digest('hex')
      .slice(0, 16);
  const files = written.filter((name) => statSync(join(cwd, name)).isFile());
  return [...results, ...files.sort().map((name) => [name, [digest(name)]])];
}

/** What the viewer's routes answer. */
export async function routes(root, cwd) {
  cpSync(join(root, 'samples'), cwd, { recursive: true });
  const start = starter(root, cwd);
  start(spawnSync, 'convert crate.3ds --size 8');
  writeFileSync(join(cwd, 'duke3d.def'), 'voxel "absent.kvx" { tile 1 }');
  const server = start(spawn, 'view crate.kvx voxtool.toml duke3d.def --no-open --json');
  try {
    const [line] = (await on(createInterface(server.stdout), 'line', { close: ['close'] }).next()).value;
    return [['view', shapeOf(JSON.parse(line))], ...(await askRoutes(JSON.parse(line).url, cwd))];
  } finally {
    server.kill();
  }
}

async function askRoutes(url, cwd) {
  // A message is a u32 length, that much JSON, and from the next multiple of 8 the arrays that it refers to.
  const decode = (bytes) => JSON.parse(bytes.subarray(4, 4 + bytes.readUInt32LE(0)))[0];
  const encode = (value, array = Buffer.alloc(0)) => {
    const json = Buffer.from(JSON.stringify([value]));
    const head = Buffer.alloc(Math.ceil((4 + json.length) / 8) * 8);
    json.copy(head, head.writeUInt32LE(json.length));
    return Buffer.concat([head, array]);
  };
  const call = async (route, init) =>
    decode(Buffer.from(await (await fetch(`${url}api/${route}`, init)).arrayBuffer()));
  const catalogue = await call('catalogue');
  const { token, models } = catalogue.value;
  const headers = { origin: new URL(url).origin, 'x-voxtool-token': token };
  const post = (route, ...body) => call(route, { method: 'POST', headers, body: encode(...body) });
  const [kvx, mesh] = ['crate.kvx', 'chest.md2'].map((name) => models.find((model) => model.name === name).id);
  const query = (id) => new URLSearchParams({ id, port: 'raze' });
  const sent = (name, bytes) => ({ name, bytes: { $array: 'Uint8Array', offset: 0, length: bytes.length } });
  const [model, palette] = [readFileSync(join(cwd, 'crate.kvx')), Buffer.alloc(768, 99)];

  const events = await fetch(`${url}events`);
  const answers = {
    catalogue,
    model: [await call(`model?${query(kvx)}`), await call(`model?${query(mesh)}`), await call('model?id=none')],
    thumbnail: await call(`thumbnail?${query(kvx)}`),
    source: await call(`source?${query(mesh)}`),
    findings: await call('findings'),
    level: await call('level'),
    copy: await post('copy', { id: kvx, pivot: [1, 2, 3] }),
    pivot: await post('pivot', { id: kvx, pivot: [1, 2, 3] }),
    drop: await post('drop', [sent('a.kvx', model)], model),
    palette: await post('palette', sent('a.pal', palette), palette),
  };
  const { value: event } = await events.body.getReader().read();
  return [
    ...Object.entries(answers).map(([route, answer]) => [`/api/${route}`, shapeOf(answer)]),
    ['/events', [encodeURI(Buffer.from(event).toString().split('\n')[0])]],
  ];
}

/** The library's exports, and what its main functions give. */
export async function library(root) {
  const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const [main, node] = await Promise.all(
    ['.', './node'].map((entry) => import(pathToFileURL(join(root, exports[entry].default)))),
  );
  const lookup = node.diskLookup();
  const palette = await main.loadPalette('builtin', lookup);
  const conversion = await main.convert(join(root, 'samples/crate.3ds'), lookup, { size: 8, palette, dither: true });
  const { model } = conversion.models[0];
  const bytes = main.writeModel(main.rotate(main.halve(main.resize(model, 20)), 'z', 1), { format: 'kvx' });
  return [
    ['voxtool', shapeOf({ ...main })],
    ['voxtool/node', shapeOf({ ...node, lookup })],
    ['convert()', shapeOf(conversion)],
    ['writeModel()', [createHash('sha256').update(bytes).digest('hex').slice(0, 16)]],
    ['readModel()', shapeOf(main.readModel(bytes))],
    ['readKvx()', shapeOf(main.readKvx(bytes))],
    ['renderSprites()', shapeOf(main.renderSprites(model))],
    ['checkModel()', shapeOf(main.checkModel(bytes.subarray(0, 99), 'cut.kvx'))],
    [
      'readArchive()',
      shapeOf(main.readArchive(main.packArchive([{ name: 'A.KVX', bytes, id: 1 }], { format: 'rff' }))),
    ],
  ];
}
