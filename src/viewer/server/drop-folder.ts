import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { foldName, safePath } from '../../core/file-names.js';
import { baseName, joinPath, withoutExtension } from '../../core/paths.js';
import { isImageName } from '../../formats/image/index.js';
import { digestOf } from '../../node/disk/dependencies.js';
import { realPath } from '../../node/disk/output-guard.js';
import { onDisk } from '../../node/disk/system-errors.js';
import { absolutePath, isWithin } from '../../node/disk/user-paths.js';
import { writeFiles } from '../../node/disk/write-files.js';
import type { SentFile } from '../shared/protocol.js';
import { isCompanionName, isMeshName } from './drop-kinds.js';

/** The folder of a drop with meshes in it. */
interface MeshDrop {
  folder: string;
  /** Their paths in it. */
  meshes: string[];
  /** The digests of its skins and other companions, by {@link keyOf}. */
  companions: Map<string, string>;
}

/**
 * A temporary folder for the files that are dropped on the page, which goes when the command ends. Skins often have
 * one name, so each drop of meshes gets a folder of its own in it. All else lies together, so a DEF finds its models.
 */
export class DropFolder {
  private root: string | undefined;
  private readonly meshDrops: MeshDrop[] = [];
  /** Companions that came while no dropped mesh was on show. The next meshes get them. */
  private waiting: SentFile[] = [];

  /** Whether `path` is a dropped file. */
  holds(path: string): boolean {
    return this.root !== undefined && isWithin(path, this.root);
  }

  /** Stores files, and gives the folder in which they are. */
  add(files: readonly SentFile[]): string {
    const meshes = files.map(({ name }) => safePath(name)).filter(isMeshName);
    if (meshes.length === 0) return store(files, this.folderNamed('shared'));
    const drop = this.meshDrops.findLast((each) => isSameAgain(each, meshes, files)) ?? this.newMeshDrop(meshes);
    const own = new Set(files.map(keyOf));
    storeIn(drop, [...lackedBy(drop, this.waiting).filter((file) => !own.has(keyOf(file))), ...files]);
    this.waiting = [];
    return drop.folder;
  }

  /**
   * Stores skins and the like beside the dropped meshes that have none of their names, and gives those meshes' names.
   * They replace only those of the mesh at `shown`, or else of the last one.
   */
  addCompanions(files: readonly SentFile[], shown = ''): string[] {
    const onShow = this.meshDrops.find(({ folder }) => isWithin(shown, folder));
    if (!onShow) this.waiting.push(...files);
    const meant = onShow ?? this.meshDrops.at(-1);
    for (const drop of this.meshDrops) storeIn(drop, drop === meant ? files : lackedBy(drop, files));
    return meant?.meshes.map(baseName) ?? [];
  }

  private newMeshDrop(meshes: string[]): MeshDrop {
    const drop = { folder: this.folderNamed(`drop-${this.meshDrops.length}`), meshes, companions: new Map() };
    this.meshDrops.push(drop);
    return drop;
  }

  private folderNamed(name: string): string {
    this.root ??= temporaryFolder();
    return joinPath(this.root, name);
  }
}

/** A mesh takes an image of its skin's name in any format. */
const keyOf = ({ name }: SentFile): string => foldName(safePath(isImageName(name) ? withoutExtension(name) : name));

function lackedBy({ companions }: MeshDrop, files: readonly SentFile[]): SentFile[] {
  return files.filter((file) => !companions.has(keyOf(file)));
}

/** Whether `files` are a newer export of a drop's meshes: they have the same names, and bring no other skins. */
function isSameAgain(drop: MeshDrop, meshes: string[], files: readonly SentFile[]): boolean {
  const agrees = (file: SentFile): boolean =>
    [undefined, digestOf(file.bytes)].includes(drop.companions.get(keyOf(file)));
  return meshes.every((name) => drop.meshes.includes(name)) && files.every(agrees);
}

function storeIn({ folder, companions }: MeshDrop, files: readonly SentFile[]): void {
  store(files, folder);
  for (const file of files) if (isCompanionName(file.name)) companions.set(keyOf(file), digestOf(file.bytes));
}

function store(files: readonly SentFile[], folder: string): string {
  writeFiles(files.map(({ name, bytes }) => ({ path: joinPath(folder, safePath(name)), bytes })));
  return folder;
}

function temporaryFolder(): string {
  const start = joinPath(realPath(absolutePath(tmpdir())), 'voxtool-view-');
  const folder = absolutePath(onDisk('write', start, () => mkdtempSync(start)));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
