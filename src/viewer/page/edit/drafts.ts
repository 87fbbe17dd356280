// Unsaved work, kept in the browser's database so that it outlasts the page.

import { del, entries, set } from 'idb-keyval';
import { NEW_MODEL } from '../../shared/edit.js';
import { get } from '../api.js';
import { toast } from '../shell/messages.js';
import { type Draft, EditDocument } from './document.js';

/** By their ids, the documents of the drafts that belong to listed models. */
export async function restoreDrafts(port: string): Promise<Map<string, EditDocument>> {
  // A browser that has no database says so at the first edit.
  const drafts = await (async () => entries<string, Draft>())().catch(() => []);
  if (drafts.length === 0) return new Map();
  const ids = (await get<Map<string, string>>('editKeys', { port })).set(NEW_MODEL, NEW_MODEL);
  const documents = new Map<string, EditDocument>();
  for (const [key, draft] of drafts) {
    const id = ids.get(key);
    if (id !== undefined) documents.set(id, EditDocument.of(id, draft));
  }
  return documents;
}

let hasWarned = false;

/** Stores the draft of a key or, without one, forgets it. */
export async function keepDraft(key: string, draft?: Draft): Promise<void> {
  try {
    await (draft ? set(key, structuredClone(draft)) : del(key));
  } catch {
    if (!draft || hasWarned) return;
    hasWarned = true;
    toast({ message: 'the browser does not keep unsaved work', hint: 'Save before you load the page again.' });
  }
}
