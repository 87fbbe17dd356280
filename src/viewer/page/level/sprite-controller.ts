// Keeps the level's things and their models up to date, drops models, and goes to their uses.

import { Box3, Raycaster, Vector2, Vector3 } from 'three';
import type { MapSprite } from '../../../core/build-map.js';
import type { Box } from '../../../core/vec.js';
import { MAP_FRAME, toFileSpace } from '../../../level/frame.js';
import { traceRay } from '../../../level/trace.js';
import { hasCentredSprites } from '../../../ports/placement.js';
import type { Host } from '../host.js';
import { toast } from '../shell/messages.js';
import { selectedEntry } from '../shell/selection.js';
import { appearanceOf, boxOf, type DrawContext } from './draw/appearance.js';
import { ModelCache } from './draw/model-cache.js';
import type { LevelScene } from './draw/scene.js';
import type { Player } from './player.js';
import { droppedThings } from './rules/dropped.js';
import { spriteInView } from './rules/places.js';
import { viewpointOn } from './rules/sight.js';
import { firstRepeatIn, levelSpritesOf, modelsOf, sweptBox, type Thing } from './rules/things.js';
import type { LevelStore } from './state.js';

/** The things of the level view. */
export class SpriteController {
  private readonly modelCache = new ModelCache();
  private readonly store: LevelStore;
  private readonly host: Host;
  private readonly player: Player;
  private scene?: LevelScene;

  constructor(store: LevelStore, host: Host, player: Player) {
    this.store = store;
    this.host = host;
    this.player = player;
    host.page.watch(['catalogue', 'selected', 'played', 'port', 'view'], () => this.updateThings());
    store.watch(['dropped', 'showsVoxels', 'hacks'], () => this.updateThings());
    host.page.watch(['selected'], ({ selected }) => {
      const own = store.state.dropped.findLastIndex(({ id }) => id === selected);
      store.set({ visited: -1, mark: undefined, picked: undefined, chosen: own < 0 ? store.state.chosen : own });
    });
  }

  /** Puts the things into a new scene. */
  enter(scene: LevelScene): void {
    this.scene = scene;
    this.updateThings();
  }

  /** Puts the selected model down where the user looks, at the repeats of the last one like it. */
  drop(): void {
    const { world, dropped } = this.store.state;
    const entry = selectedEntry(this.host.page.state);
    const place = world && spriteInView(world.level, this.player.viewpoint, world.map);
    if (!entry) toast('Select a model in the list first.');
    else if (!place) toast('Look at a floor or a wall to put the model there.');
    else {
      const first = firstRepeatIn(world.assets);
      const { xRepeat = first, yRepeat = first } = dropped.findLast(({ id }) => id === entry.id)?.sprite ?? {};
      this.store.set({ dropped: [...dropped, { id: entry.id, sprite: { ...place, xRepeat, yRepeat } }] });
      this.choose(dropped.length);
    }
  }

  /** Chooses one of the models that were put down. It is marked if there are several. */
  choose(chosen: number): void {
    this.store.set({
      chosen,
      visited: -1,
      picked: undefined,
      mark: this.store.state.dropped.length > 1 ? 'chosen' : undefined,
    });
  }

  /** Gives the chosen model other repeats. */
  resize(repeats: Partial<Pick<MapSprite, 'xRepeat' | 'yRepeat'>>): void {
    const { dropped, chosen } = this.store.state;
    const { id, sprite } = dropped[chosen];
    this.store.set({ dropped: dropped.with(chosen, { id, sprite: { ...sprite, ...repeats } }) });
  }

  /** Takes the chosen model away, and chooses the one that was put down last. */
  pickUp(): void {
    const dropped = this.store.state.dropped.filter((_, place) => place !== this.store.state.chosen);
    this.store.set({ dropped, chosen: dropped.length - 1 });
    this.choose(dropped.length - 1);
  }

  /** Goes to the next use of the selected model, or with -1 to the one before. */
  visit(step: 1 | -1): void {
    const { uses, chosen, picked, visited: last } = this.store.state;
    if (uses.length === 0) {
      toast('The selected model stands nowhere in this level. G puts it where you look.');
      return;
    }
    const visited = (Math.max(last, step < 0 ? 0 : -1) + step + uses.length) % uses.length;
    const use = uses[visited];
    this.goTo(use);
    this.store.set({
      visited,
      chosen: use.drop ?? chosen,
      mark: 'visited',
      picked: picked === undefined ? picked : use.number,
    });
  }

  /** Picks the nearest of the map's sprites that has a model, at a point of the picture from -1 to 1. */
  pickAt(x: number, y: number): void {
    const { world, levelSprites } = this.store.state;
    if (!world || !this.scene) return;
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(x, y), this.scene.camera);
    const { ray } = caster;
    const hits = levelSprites.things.flatMap((thing) => {
      const box =
        thing.number !== undefined && modelsOf(thing, levelSprites, world.assets).length > 0 && this.boxAround(thing);
      const point = box && ray.intersectBox(new Box3(new Vector3(...box.min), new Vector3(...box.max)), new Vector3());
      if (!point || traceRay(world.level, ray.origin.toArray(), point.toArray())) return [];
      return { picked: thing.number, distance: point.distanceTo(ray.origin) };
    });
    const [nearest] = hits.sort((a, b) => a.distance - b.distance);
    if (nearest) this.store.set({ picked: nearest.picked, mark: 'picked' });
    else toast('No sprite with a model is there.');
  }

  /** Picks a sprite by its number, and goes to it. */
  pickNumber(picked: number): void {
    const thing = this.store.state.levelSprites.things.find(({ number }) => number === picked);
    if (!thing) toast(`The map shows no sprite ${picked}.`);
    else {
      this.goTo(thing);
      this.store.set({ picked, mark: 'picked' });
    }
  }

  /** The box round the thing that is marked. */
  get markedBox(): Box | undefined {
    const { mark, levelSprites, uses, visited, chosen, picked } = this.store.state;
    const isMarked = ({ drop, number }: Thing): boolean => (mark === 'picked' ? number === picked : drop === chosen);
    const thing = mark === 'visited' ? uses[visited] : mark && levelSprites.things.find(isMarked);
    return thing && (this.boxAround(thing) ?? boxAtFoot(thing));
  }

  private goTo(thing: Thing): void {
    const { world, levelSprites } = this.store.state;
    if (!world) return;
    const others = levelSprites.things.flatMap((other) => (other === thing ? [] : (this.boxAround(other) ?? [])));
    this.player.jumpTo(viewpointOn(world.level, this.boxAround(thing) ?? boxAtFoot(thing), thing.sprite.angle, others));
  }

  private boxAround(thing: Thing): Box | undefined {
    const appearance = appearanceOf(thing, this.drawContext(), toFileSpace(MAP_FRAME, this.player.viewpoint.eye), 0);
    return appearance && boxOf(appearance, 1);
  }

  private drawContext(): DrawContext {
    const { levelSprites, showsVoxels, world } = this.store.state;
    const { port, catalogue } = this.host.page.state;
    const centres = hasCentredSprites(port) && (catalogue.isCentred || world?.map?.blood !== undefined);
    return {
      art: this.scene?.art,
      modelCache: this.modelCache,
      voxels: levelSprites.voxels,
      port,
      showsVoxels,
      centres,
    };
  }

  private updateThings(): void {
    const { store, scene, modelCache } = this;
    const { page, stage } = this.host;
    const { world, dropped } = store.state;
    const { catalogue, selected, played, port, view, edits } = page.state;
    if (!world || !scene || view !== 'level') return;

    const levelSprites = levelSpritesOf(world.assets, catalogue.models, selected, store.state.hacks);
    levelSprites.things.push(...droppedThings(dropped, catalogue.models, world.level, world.map));
    const ids = levelSprites.things.map((thing) => modelsOf(thing, levelSprites, world.assets).map(({ id }) => id));
    const useCounts = new Map<string, number>();
    for (const id of ids.flatMap((own) => [...new Set(own)])) useCounts.set(id, (useCounts.get(id) ?? 0) + 1);
    store.set({
      levelSprites,
      useCounts,
      uses: levelSprites.things.filter((_, place) => ids[place].some((id) => id === selected)),
    });
    scene.setThings(levelSprites.things, this.drawContext());

    // A model that is not in the list belongs to the game or the mod, and so to the level's files.
    const listed = new Map(catalogue.models.map(({ id, revision }) => [id, `model ${revision}`]));
    const wanted = [...new Set(ids.flat())].map((id) => ({
      query: { ...(id === played?.id && played), id, port },
      revision: listed.get(id) ?? `level ${catalogue.levelRevision}`,
      edit: edits.get(id),
    }));
    void stage.during(async () => {
      await modelCache.keep(wanted, () => stage.requestDraw());
      store.set({ modelProblems: modelCache.problems });
    });
  }
}

/** Stands in for the box of a thing that shows nothing. */
function boxAtFoot({ sprite }: Thing): Box {
  return sweptBox(sprite, [
    [sprite.x, sprite.y, sprite.z],
    [sprite.x + 64, sprite.y, sprite.z - 4096],
  ]);
}
