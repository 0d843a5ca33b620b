import { HttpError } from './http.mjs';

/**
 * @param {unknown} value
 * @param {string} label
 */
export function requiredText(value, label) {
  if (typeof value !== 'string' || !value.trim()) throw new HttpError(422, `${label} is required`);
  return value.trim();
}

/**
 * @param {unknown} value
 * @param {string} label
 */
export function wholeNumber(value, label) {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < 0)
    throw new HttpError(422, `${label} must be a whole number`);
  return value;
}

/**
 * @param {unknown} value
 * @param {string[]} choices
 */
export function oneOf(value, choices) {
  if (typeof value !== 'string' || !choices.includes(value))
    throw new HttpError(422, `Choose one of ${choices.join(', ')}`);
  return value;
}

/** @param {unknown} value */
export function uploadedFile(value) {
  const { name, size, text } = Object(value);
  return { name: requiredText(name, 'A file'), size: wholeNumber(size, 'The size'), text: String(text) };
}

/**
 * @template {{ id: number | string }} Row
 * @param {Row[]} rows
 * @param {string} id
 */
export function byId(rows, id) {
  const row = rows.find((candidate) => String(candidate.id) === id);
  if (!row) throw new HttpError(404, 'Not found');
  return row;
}

/**
 * @param {string} text
 * @param {string | null} search
 */
export const matches = (text, search) => text.toLowerCase().includes((search ?? '').trim().toLowerCase());
