// Unsaved edits. The tab keeps them, so that a reload, a link or a refused key loses none.
import { recall, remember } from '../key.js';

/** @import { Files } from '../types.js' */
/** @typedef {{ text: string, files: Files, version: number }} Draft The version is the one that it was made from. */

const DRAFTS = 'surefoot.drafts.1';

/** @type {() => Record<string, Draft>} */
const drafts = () => JSON.parse(recall(DRAFTS, 'sessionStorage') ?? '{}');

/** @type {(name: string) => Draft | undefined} */
export const draftOf = (name) => drafts()[name];

/** @type {(name: string, draft: Draft | undefined) => void} */
export const keepDraft = (name, draft) =>
  remember(DRAFTS, 'sessionStorage', JSON.stringify({ ...drafts(), [name]: draft }));

export const forgetDrafts = () => remember(DRAFTS, 'sessionStorage', null);
