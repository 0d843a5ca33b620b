// Sorts as V8 does. Pages often pass a comparison that is not consistent, such as `a > b ? 1 : -1`, and then the order
// depends on which questions are asked. V8 only ever asks whether a later item goes before an earlier one, and below
// 64 items it finds the first run and inserts the rest.
const SHORT_LIST = 63;
/** A longer list is merged from pieces of at most this length. */
const PIECE = 12;

/** @typedef {(a: any, b: any) => number} Compare */

/**
 * Puts the run at the start of a range in ascending order, and gives its end.
 * @type {(items: any[], start: number, end: number, compare: Compare) => number}
 */
function firstRun(items, start, end, compare) {
  const descending = compare(items[start + 1], items[start]) < 0;
  let next = start + 2;
  while (next < end && compare(items[next], items[next - 1]) < 0 === descending) next++;
  for (let low = start, high = next - 1; descending && low < high; low++, high--) {
    const item = items[low];
    items[low] = items[high];
    items[high] = item;
  }
  return next;
}

/** @type {(items: any[], start: number, end: number, compare: Compare) => void} */
function insertionSort(items, start, end, compare) {
  for (let next = firstRun(items, start, end, compare); next < end; next++) {
    const item = items[next];
    let low = start;
    for (let high = next; low < high;) {
      const middle = (low + high) >>> 1;
      if (compare(item, items[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let at = next; at > low;) items[at] = items[--at];
    items[low] = item;
  }
}

/** @type {(items: any[], start: number, end: number, compare: Compare) => void} */
function mergeSort(items, start, end, compare) {
  if (end - start <= PIECE) return insertionSort(items, start, end, compare);
  const middle = (start + end) >>> 1;
  mergeSort(items, start, middle, compare);
  mergeSort(items, middle, end, compare);
  if (!(compare(items[middle], items[middle - 1]) < 0)) return;
  const earlier = items.slice(start, middle);
  const count = middle - start;
  for (let to = start, left = 0, right = middle; left < count;) {
    items[to++] = right < end && compare(items[right], earlier[left]) < 0 ? items[right++] : earlier[left++];
  }
}

/**
 * https://tc39.es/ecma262/#sec-array.prototype.sort
 * @param {any} list
 * @param {Compare} compare
 */
function sortInPlace(list, compare) {
  const { length } = list;
  const items = [];
  let count = 0;
  let present = 0;
  for (let index = 0; index < length; index++) {
    const item = list[index];
    if (item !== undefined) items[count++] = item;
    if (item !== undefined || index in list) present++;
  }
  if (count > SHORT_LIST) mergeSort(items, 0, count, compare);
  else if (count > 1) insertionSort(items, 0, count, compare);
  for (let index = 0; index < length; index++) {
    if (index < present) list[index] = items[index];
    else delete list[index];
  }
  return list;
}

module.exports = { sortInPlace };
