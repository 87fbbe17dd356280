// The Convert panel's routes: what they make, and that the command and the keys on show make the same.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { convertCommand } from '../../src/cli/commands/view/convert-command.js';
import { attempt } from '../../src/core/errors.js';
import { diskLookup } from '../../src/node/disk/disk-lookup.js';
import { remakeModel } from '../../src/node/workers/make-model.js';
import { serve } from '../support/browser.js';
import { repository, VOXTOOL, workspace } from '../support/cli.js';
import { STOCK, standInGame } from '../support/stand-in-game.js';
import { clientOf, markedKvx } from '../support/viewer.js';

const sample = (name) => readFileSync(repository('samples', name));
const CANNON = sample('cannon.asc');
const inShell = test.skipIf(process.platform === 'win32');

/** What "Save a copy" gives for a query, and the recipe that the page shows with it. */
async function shown({ get, post }, query, pivot) {
  const model = await get('model', query);
  const copy = await post('copy', { ...query, pivot: pivot ?? model.frames[0].mips[0].pivot });
  return { model, bytes: copy.bytes, ...(await get('recipe', { ...query, ...(pivot && { pivot }) })) };
}

/** The file that a line writes when it is pasted into a shell. */
function pasted(folder, [{ line }]) {
  const script = `voxtool() { "$NODE" "$VOXTOOL" "$@"; }\n${line} -o pasted.kvx`;
  const env = { ...process.env, NODE: process.execPath, VOXTOOL, VOXTOOL_GAME_DIR: '' };
  const { status, stderr } = spawnSync('sh', ['-c', script], { cwd: folder.root, env, encoding: 'utf8' });
  expect(status, stderr).toBe(0);
  return folder.read('pasted.kvx');
}

inShell("a loose mesh's command and keys give the bytes of its copy, whatever it is called", async () => {
  const name = `Bob's $HOME "big" gun.asc`;
  const folder = workspace({ [name]: CANNON, 'pack/a $b.kvx': markedKvx(), ...standInGame('duke3d', 'my game') });
  const client = await clientOf(
    await serve(folder, name, 'pack', '--size', 20, '--like', 'pack', '--game-dir', 'my game'),
  );
  const id = client.idOf(name);
  const opened = await shown(client, { id });
  expect(opened.model.tuning).toMatchObject({ size: 20, light: 'soft', exposure: expect.any(Number) });
  expect(pasted(folder, opened.commands)).toEqual(opened.bytes);

  // The voxels of the first serve the second.
  await client.get('model', { id, size: '24', light: 'soft' });
  const tuning = { size: '24', light: 'hard', lightFrom: '-70,25', exposure: '-1.35', grain: '0', glow: 'true' };
  const tuned = await shown(client, { id, ...tuning, palette: `model-${client.idOf('a $b.kvx')}` }, [3.5, -2, 7]);
  expect(tuned.model.checksum).not.toBe(opened.model.checksum);
  expect(pasted(folder, tuned.commands)).toEqual(tuned.bytes);

  folder.write('voxtool.toml', `game = "duke3d"\n${tuned.keys}\ntile = 9`);
  const project = await clientOf(await serve(folder, '.'));
  expect((await shown(project, { id: '0' })).bytes).toEqual(tuned.bytes);
});

inShell("a project's model starts from its keys, and its recipe follows the port", async () => {
  const head = `game = "blood"\ntargets = ["eduke32", "dos"]\ngame-dir = "game"\n[defaults]\nlike = "a.kvx"\nheight = 12`;
  const model = `[[model]]\nsource = "crate.3ds"\ntile = ${STOCK.plain}\npivot = "tile"\ndraw-scale = 0.5`;
  const files = { 'crate.3ds': sample('crate.3ds'), 'crate.png': sample('crate.png'), 'a.kvx': markedKvx() };
  const folder = workspace({ ...files, ...standInGame('blood'), 'voxtool.toml': `${head}\n${model}` });
  const client = await clientOf(await serve(folder, '.'));
  const { tuning } = await client.get('model', { id: '0' });
  expect(Object.keys(tuning)).toEqual(['light', 'exposure', 'contrast', 'grain']);

  const query = { id: '0', port: 'dos', size: '30', light: 'none', contrast: '2' };
  const tuned = await shown(client, query);
  expect(tuned.model.tuning).toEqual({ ...tuning, size: 30, light: 'none', contrast: 2 });
  expect(Math.max(...tuned.model.frames[0].mips[0].size)).toBe(15);
  expect(pasted(folder, tuned.commands)).toEqual(tuned.bytes);

  folder.write('keys.toml', `${head}\n${model}\n${tuned.keys}`);
  const pinned = await clientOf(await serve(folder, 'keys.toml'));
  expect((await shown(pinned, { id: '0', port: 'dos' })).bytes).toEqual(tuned.bytes);
});

inShell(
  'a dropped mesh is named without its copy, a new export replaces kept voxels, and bad values are refused',
  async () => {
    const folder = workspace({ 'a.kvx': markedKvx(), '-crate.3ds': sample('crate.3ds') });
    const client = await clientOf(await serve(folder, 'a.kvx'));
    const drop = (bytes) => client.post('drop', { files: [{ name: '-crate.3ds', bytes: new Uint8Array(bytes) }] });
    const query = { id: (await drop(sample('crate.3ds'))).selected, size: '10', light: 'soft' };
    const { commands, dropped, bytes, model } = await shown(client, query);
    expect(dropped).toEqual(['-crate.3ds']);
    expect(commands).toEqual([{ line: 'voxtool convert ./-crate.3ds --size 10 --light soft --allow-missing-skins' }]);
    expect(pasted(folder, commands)).toEqual(bytes);
    await drop(CANNON);
    const next = await client.get('model', { ...query, exposure: '1' });
    expect(next.frames[0].mips[0].size).not.toEqual(model.frames[0].mips[0].size);

    for (const [key, value, message] of [
      ['exposure', '9', 'exposure needs a number from -8 to 8, not "9"'],
      ['size', '', 'size needs a whole number from 1 up, not ""'],
      ['lightFrom', '0', 'light-from needs YAW,PITCH'],
      ['glow', 'yes', 'glow needs true or false, not "yes"'],
    ]) {
      expect((await attempt(() => client.get('model', { ...query, [key]: value }))).problem.message).toContain(message);
    }
  },
);

test('kept voxels give the same bytes as new ones, and the skin is not read again', async () => {
  const folder = workspace({ 'crate.3ds': sample('crate.3ds'), 'crate.png': sample('crate.png') });
  const remade = (exposure, voxels) => {
    const options = { size: 12, light: 'soft', exposure };
    const job = { source: folder.path('crate.3ds'), target: 'eduke32', options, drawScale: 1, fallback: false };
    return remakeModel({ job, voxels }, undefined, diskLookup());
  };
  const [first, fresh] = [await remade(0), await remade(-2)];
  folder.write('crate.png', 'no picture');
  expect((await remade(-2, first.voxels)).outcome).toEqual(fresh.outcome);
  expect(fresh.outcome.value).not.toEqual(first.outcome.value);
});

test('on Windows a name that the shells would expand gets a line for each', () => {
  expect(convertCommand("C:/Bob's $5 gun.obj", { lightFrom: [-35, 40], glow: true, split: false }, 'win32')).toEqual([
    { shell: 'cmd.exe', line: `voxtool convert "C:/Bob's $5 gun.obj" --light-from "-35,40" --glow` },
    { shell: 'PowerShell', line: `voxtool convert 'C:/Bob''s $5 gun.obj' --light-from '-35,40' --glow` },
  ]);
});
