// Who stands in the level: keeps the things and their models up to date, drops models, and goes to their uses.

import { MAP_FRAME, toFileSpace } from '../../level/frame.js';
import type { Host } from '../host.js';
import { toast } from '../page/messages.js';
import { selectedEntry } from '../page/selection.js';
import { boxOf, guiseOf, type Setting } from './draw/guise.js';
import type { LevelScene } from './draw/scene.js';
import { Wardrobe } from './draw/wardrobe.js';
import type { Player } from './player.js';
import { spriteAtGaze } from './rules/places.js';
import { viewpointOn } from './rules/sight.js';
import { castOf, draftOf, modelsOf, sweptBox, thingOf } from './rules/things.js';
import type { LevelStore } from './state.js';

/** The things of the level view. */
export class Director {
  private readonly wardrobe = new Wardrobe();
  private readonly store: LevelStore;
  private readonly host: Host;
  private readonly player: Player;
  private scene?: LevelScene;

  constructor(store: LevelStore, host: Host, player: Player) {
    this.store = store;
    this.host = host;
    this.player = player;
    host.page.watch(['catalogue', 'selected', 'port', 'view'], () => this.recast());
    store.watch(['dropped', 'xRepeat', 'yRepeat', 'showsVoxels'], () => this.recast());
    host.page.watch(['selected'], () => store.set({ visited: -1 }));
  }

  /** Puts the things into a new scene. */
  enter(scene: LevelScene): void {
    this.scene = scene;
    this.recast();
  }

  /** Puts the selected model down where the user looks. */
  drop(): void {
    const { world, dropped } = this.store.state;
    const entry = selectedEntry(this.host.page.state);
    const sprite = world && spriteAtGaze(world.level, this.player.viewpoint, world.map);
    if (!entry) toast('Select a model in the list first.');
    else if (!sprite) toast('Look at a floor or a wall to put the model there.');
    else this.store.set({ dropped: [...dropped, { ...thingOf(sprite, world.map), own: draftOf(entry) }] });
  }

  /** Takes away the model that was put down last. */
  pickUp(): void {
    this.store.set({ dropped: this.store.state.dropped.slice(0, -1) });
  }

  /** Goes to the next use of the selected model, or with -1 to the one before. */
  visit(step: 1 | -1): void {
    const { world, uses, visited: last } = this.store.state;
    if (!world || uses.length === 0) {
      toast('The selected model stands nowhere in this level. G puts it where you look.');
      return;
    }
    const visited = (Math.max(last, step < 0 ? 0 : -1) + step + uses.length) % uses.length;
    const { sprite } = uses[visited];
    const guise = guiseOf(uses[visited], this.setting(), toFileSpace(MAP_FRAME, this.player.viewpoint.eye), 0);
    const box = guise ? boxOf(guise, 1) : sweptBox(sprite, [[sprite.x, sprite.y, sprite.z - 4096]]);
    this.player.jumpTo(viewpointOn(world.level, box, sprite.angle));
    this.store.set({ visited });
  }

  private setting(): Setting {
    const { cast, showsVoxels, world } = this.store.state;
    const { port, catalogue } = this.host.page.state;
    const centres = port !== 'gzdoom' && (catalogue.isCentred || world?.map?.blood !== undefined);
    return { art: this.scene?.art, wardrobe: this.wardrobe, voxels: cast.voxels, port, showsVoxels, centres };
  }

  private recast(): void {
    const { store, scene, wardrobe } = this;
    const { page, stage } = this.host;
    const { world, dropped, xRepeat, yRepeat } = store.state;
    const { catalogue, selected, port, view } = page.state;
    if (!world || !scene || view !== 'level') return;

    const cast = castOf(world.scenery, catalogue.models, selected);
    cast.things.push(...dropped.map((thing) => ({ ...thing, sprite: { ...thing.sprite, xRepeat, yRepeat } })));
    const ids = cast.things.map((thing) => modelsOf(thing, cast, world.scenery).map(({ id }) => id));
    const useCounts = new Map<string, number>();
    for (const id of ids.flatMap((own) => [...new Set(own)])) useCounts.set(id, (useCounts.get(id) ?? 0) + 1);
    store.set({ cast, useCounts, uses: cast.things.filter((_, place) => ids[place].some((id) => id === selected)) });
    scene.setThings(cast.things, this.setting());

    // A model that is not in the list belongs to the game or the mod, and so to the level's files.
    const listed = new Map(catalogue.models.map(({ id, revision }) => [id, `model ${revision}`]));
    const revisionOf = (id: string): string => `${port} ${listed.get(id) ?? `level ${catalogue.levelRevision}`}`;
    const revisions = new Map(ids.flat().map((id) => [id, revisionOf(id)]));
    void stage.during(async () => {
      await wardrobe.stock(revisions, port, () => stage.requestDraw());
      store.set({ modelProblems: wardrobe.problems });
    });
  }
}
