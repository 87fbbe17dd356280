// A project's `like` keys as plain ones, so that a model is made again only when the measured tone changes.

import { asBadInput, VoxtoolError } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Palette } from '../../core/palette.js';
import { baseName } from '../../core/paths.js';
import { describeOptions, measureTone, plainOptions, type Tone } from '../../operations/convert/like.js';
import type { ProjectModel } from '../project/project.js';
import type { Note } from '../targets/target.js';
import { inProjectTerms } from './notes.js';

/** Measures each path once, and gathers what there is to say of it. */
export class LikeResolver {
  /** The plain keys that would pin each `like`. */
  readonly notes: Note[] = [];
  readonly mistakes: VoxtoolError[] = [];
  private readonly tones = new Map<string, Tone | VoxtoolError>();
  private readonly lookup: FileLookup;
  private readonly palette: Palette | undefined;

  constructor(lookup: FileLookup, palette: Palette | undefined) {
    this.lookup = lookup;
    this.palette = palette;
  }

  /** The models with plain options, less those whose `like` cannot be measured. */
  async resolve(models: ProjectModel[]): Promise<ProjectModel[]> {
    const resolved: ProjectModel[] = [];
    for (const model of models) {
      const { like, ...options } = model.options;
      const tone = like === undefined ? undefined : await this.toneOf(like, model.lines.like);
      if (!(tone instanceof VoxtoolError)) {
        resolved.push(tone ? { ...model, options: { ...options, ...plainOptions(options, tone) } } : model);
      }
    }
    return resolved;
  }

  private async toneOf(path: string, line?: number): Promise<Tone | VoxtoolError> {
    const known = this.tones.get(path);
    if (known) return known;
    const tone = await measureTone(path, this.lookup, this.palette).catch(asBadInput);
    this.tones.set(path, tone);
    if (tone instanceof VoxtoolError) {
      const { code, message, hint = '', file = path } = tone;
      this.mistakes.push(new VoxtoolError(code, `${baseName(file)}: ${message}`, { hint: inProjectTerms(hint), line }));
    } else {
      const keys = inProjectTerms(describeOptions(plainOptions({}, tone), ', '));
      this.notes.push({ message: `to pin the look of ${baseName(path)}, replace like with: ${keys}`, line });
    }
    return tone;
  }
}
