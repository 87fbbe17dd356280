// From the server's scenery to a world: compiled with fast vis at once, and with full vis and light afterwards.

import { openDoors } from '../../../level/doors.js';
import type { Scenery } from '../../shared/level-assets.js';
import { problemOf } from '../../shared/protocol.js';
import { ask } from '../api.js';
import type { Host } from '../host.js';
import { Labourer } from './jobs.js';
import type { LevelStore, World } from './state.js';

/** Keeps the store's world in step with the level's files and with the switches for doors and light. */
export function keepWorldLoaded(store: LevelStore, { page, stage, isBare }: Host): void {
  const fail = (error: unknown): void => store.set({ problem: problemOf(error), busy: undefined });
  let crew: Labourer[] = [];
  const hire = (): Labourer => {
    crew.push(new Labourer());
    return crew[crew.length - 1];
  };

  let revision: number | undefined;
  const fetchScenery = async (wanted: number): Promise<void> => {
    try {
      const scenery = await ask<Scenery>('level');
      // A mesh needs its lightmap.
      const isLit = store.state.scenery ? store.state.isLit : scenery.kind === 'mesh';
      if (wanted === revision) store.set({ scenery, isLit, fileProblem: undefined });
    } catch (error) {
      if (wanted === revision) store.set({ fileProblem: problemOf(error) });
    }
  };
  page.watch(['catalogue'], ({ catalogue: { levelRevision } }) => {
    if (levelRevision === revision) return;
    revision = levelRevision;
    void stage.during(() => fetchScenery(levelRevision));
  });

  const compile = async (scenery: Scenery, hasOpenDoors: boolean): Promise<void> => {
    for (const labourer of crew) labourer.stop();
    crew = [];
    store.set({ busy: `Compiling ${scenery.name}…` });
    const source =
      scenery.kind === 'mesh'
        ? { mesh: scenery.mesh, frame: store.state.world?.level.frame }
        : { map: hasOpenDoors ? openDoors(scenery.map) : scenery.map };
    const labourer = hire();
    const level = await labourer.run('compile', source);
    if (!level) return;
    const world = { scenery, level, map: source.map };
    store.set({ world, busy: undefined, problem: undefined, visProgress: 0, fullPvs: undefined, lightmap: undefined });
    // A narrower PVS changes only the counts, which a bare picture does not show.
    if (level.pvs && !isBare) narrowPvs(labourer, world).catch(fail);
  };
  const narrowPvs = async (labourer: Labourer, { level }: World): Promise<void> => {
    const fullPvs = await labourer.run('fullVis', { level }, (visProgress) => store.set({ visProgress }));
    if (fullPvs) store.set({ fullPvs });
    labourer.stop();
  };
  store.watch(['scenery', 'hasOpenDoors'], ({ scenery, hasOpenDoors }) => {
    if (scenery) void stage.during(() => compile(scenery, hasOpenDoors).catch(fail));
  });

  let lit: World | undefined;
  const light = async ({ level }: World): Promise<void> => {
    store.set({ busy: 'Tracing light…' });
    const labourer = hire();
    const lightmap = await labourer.run('light', { level }, (percent) =>
      store.set({ busy: `Tracing light: ${percent}%` }),
    );
    if (lightmap && store.state.world?.level === level) store.set({ lightmap, busy: undefined });
    labourer.stop();
  };
  store.watch(['world', 'isLit'], ({ world, isLit }) => {
    if (!world || !isLit || lit === world) return;
    lit = world;
    void stage.during(() => light(world).catch(fail));
  });
}
