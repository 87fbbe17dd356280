// A pack with a filter/ is another pack in each game, and a name need only lead somewhere in the games that it is for.

import { type Finding, fault, foundAt } from '../../core/finding.js';
import { pathFrom } from '../../core/paths.js';
import { quote } from '../../formats/game/script.js';
import type { Target } from '../../ports/index.js';
import { viewsOf } from '../packs/filters.js';
import { followRoutes, type Routes } from '../packs/index.js';
import type { Pack } from '../packs/pack.js';
import type { Reference } from '../packs/types.js';
import { checkReferences } from './references.js';

/** A pack under some of its filters, and what a port makes of it there. */
export interface View {
  pack: Pack;
  routes: Routes;
}

/** Follows the routes through each view that `target` has of a pack. */
export function followViews(whole: Pack, target: Target, script?: string): View[] {
  return viewsOf(whole, target, script).map((pack) => ({ pack, routes: followRoutes(pack, target, script) }));
}

/** The faults in the names that scripts give. A file that a narrower filter supplies is not missing. */
export function checkNames(views: View[], files: string[], target: Target): Finding[] {
  const keyOf = ({ file, line, name }: Reference): string => [file, line, name].join();
  const referencesOf = ({ routes }: View): Reference[] => routes.results.flatMap(({ references }) => references);
  const found = views.map(
    (view) =>
      new Set(
        referencesOf(view)
          .filter(({ path }) => path)
          .map(keyOf),
      ),
  );
  return views.flatMap((view) => {
    const { pack } = view;
    const findings: Finding[] = [];
    const plain = referencesOf(view).filter((reference) => {
      const suppliers = reference.path ? [] : views.filter((_, at) => found[at].has(keyOf(reference)));
      const isNarrower = (other: View): boolean => pack.filters.every((folder) => other.pack.filters.includes(folder));
      if (suppliers.length > 0 && !suppliers.some(isNarrower)) findings.push(missingInGame(reference, pack));
      return suppliers.length === 0;
    });
    return [...findings, ...checkReferences(plain, pack, files, target)];
  });
}

function missingInGame(reference: Reference, { root, filters }: Pack): Finding {
  const filter = pathFrom(root, filters[filters.length - 1]);
  const message = `${quote({ text: reference.name })} is missing in the games of ${filter}`;
  const hint = 'Add the file there too, or move the line into the filter that has it.';
  return foundAt(reference, fault('warning', 'missing-file', message, hint));
}
