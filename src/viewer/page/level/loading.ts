// From the server's assets to a world: compiled with fast vis at once, and with full vis and light afterwards.

import { errorData } from '../../../core/errors.js';
import { openDoors } from '../../../level/doors.js';
import type { LevelAssets } from '../../shared/level-assets.js';
import { get } from '../api.js';
import type { Host } from '../host.js';
import { LevelWorker } from './jobs.js';
import type { LevelStore, World } from './state.js';

/** Keeps the store's world in step with the level's files and with the switches for doors and light. */
export function keepWorldLoaded(store: LevelStore, { page, stage, isBare }: Host): void {
  const fail = (error: unknown): void => store.set({ problem: errorData(error), busy: undefined });
  let workers: LevelWorker[] = [];
  const startWorker = (): LevelWorker => {
    workers.push(new LevelWorker());
    return workers[workers.length - 1];
  };

  let revision: number | undefined;
  const fetchLevelAssets = async (wanted: number): Promise<void> => {
    try {
      const assets = await get<LevelAssets>('level');
      // A mesh needs its lightmap.
      const isLit = store.state.assets ? store.state.isLit : assets.kind === 'mesh';
      if (wanted === revision) store.set({ assets, isLit, fileProblem: undefined });
    } catch (error) {
      if (wanted === revision) store.set({ fileProblem: errorData(error) });
    }
  };
  page.watch(['catalogue'], ({ catalogue: { levelRevision } }) => {
    if (levelRevision === revision) return;
    revision = levelRevision;
    void stage.during(() => fetchLevelAssets(levelRevision));
  });

  const compile = async (assets: LevelAssets, hasOpenDoors: boolean): Promise<void> => {
    for (const worker of workers) worker.stop();
    workers = [];
    store.set({ busy: `Compiling ${assets.name}…` });
    const source =
      assets.kind === 'mesh'
        ? { mesh: assets.mesh, frame: store.state.world?.level.frame }
        : { map: hasOpenDoors ? openDoors(assets.map) : assets.map };
    const worker = startWorker();
    const level = await worker.run((jobs) => jobs.compile(source));
    if (!level) return;
    const world = { assets, level, map: source.map };
    store.set({ world, busy: undefined, problem: undefined, visProgress: 0, fullPvs: undefined, lightmap: undefined });
    // A narrower PVS changes only the counts, which a bare picture does not show.
    if (level.pvs && !isBare) narrowPvs(worker, world).catch(fail);
  };
  const narrowPvs = async (worker: LevelWorker, { level }: World): Promise<void> => {
    const fullPvs = await worker.run(
      (jobs) => jobs.fullVis(level),
      (visProgress) => store.set({ visProgress }),
    );
    if (fullPvs) store.set({ fullPvs });
    worker.stop();
  };
  store.watch(['assets', 'hasOpenDoors'], ({ assets, hasOpenDoors }) => {
    if (assets) void stage.during(() => compile(assets, hasOpenDoors).catch(fail));
  });

  let lit: World | undefined;
  const light = async ({ level }: World): Promise<void> => {
    store.set({ busy: 'Tracing light…' });
    const worker = startWorker();
    const lightmap = await worker.run(
      (jobs) => jobs.light(level),
      (percent) => store.set({ busy: `Tracing light: ${percent}%` }),
    );
    if (lightmap && store.state.world?.level === level) store.set({ lightmap, busy: undefined });
    worker.stop();
  };
  store.watch(['world', 'isLit'], ({ world, isLit }) => {
    if (!world || !isLit || lit === world) return;
    lit = world;
    void stage.during(() => light(world).catch(fail));
  });
}
