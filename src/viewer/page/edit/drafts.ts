// Unsaved work, kept in the browser's database so that it outlasts the page.
// Each page stores its own, so that two tabs on one model never replace or forget each other's.

import { del, entries, set } from 'idb-keyval';
import { NEW_MODEL } from '../../shared/edit.js';
import { get } from '../api.js';
import { toast } from '../shell/messages.js';
import { type Draft, EditDocument } from './document.js';

/** Where a draft is stored: under its file's key and its page. */
type Place = [key: string, page: string];

/** The page holds a lock of this name for as long as it is open. A later page's name sorts after it. */
const THIS_PAGE = `${Date.now()} ${Math.random()}`;

/** Takes over the latest draft of each listed model from the pages that are gone, and gives the documents by their ids. */
export async function restoreDrafts(port: string): Promise<Map<string, EditDocument>> {
  // A browser that has no database says so at the first edit.
  const drafts = await draftsOfClosedPages().catch(() => []);
  if (drafts.length === 0) return new Map();
  const ids = (await get<Map<string, string>>('editKeys', { port })).set(NEW_MODEL, NEW_MODEL);
  const documents = new Map<string, EditDocument>();
  for (const [[key, page], draft] of drafts.toReversed()) {
    const id = ids.get(key);
    if (id === undefined || documents.has(id)) continue;
    documents.set(id, EditDocument.of(id, draft));
    if (await keepDraft(key, draft)) await del([key, page]);
  }
  return documents;
}

async function draftsOfClosedPages(): Promise<[Place, Draft][]> {
  void navigator.locks.request(THIS_PAGE, () => new Promise(() => {}));
  const [drafts, { held = [] }] = [await entries<Place, Draft>(), await navigator.locks.query()];
  return drafts.filter(([[, page]]) => !held.some(({ name }) => name === page));
}

let hasWarned = false;

/** Stores the draft of a key or, without one, forgets it. It says whether the browser let it. */
export async function keepDraft(key: string, draft?: Draft): Promise<boolean> {
  const place: Place = [key, THIS_PAGE];
  try {
    await (draft ? set(place, structuredClone(draft)) : del(place));
    return true;
  } catch {
    if (draft && !hasWarned) {
      hasWarned = true;
      toast({ message: 'the browser does not keep unsaved work', hint: 'Save before you load the page again.' });
    }
    return false;
  }
}
