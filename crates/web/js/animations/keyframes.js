// https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument

/** @typedef {{ offset: number | null, computedOffset: number, easing: string, values: Record<string, string> }} Keyframe */

/** @param {string} attribute */
function propertyOf(attribute) {
  if (attribute.startsWith('--')) return attribute;
  if (attribute === 'cssFloat') return 'float';
  return attribute === 'offset' || attribute.includes('-') ? null : native.propertyOfAttribute(attribute);
}

/** @param {any} easing */
function checkedEasing(easing = 'linear') {
  if (!native.isValidEasing(easing)) throw new TypeError(`'${easing}' is not a valid value for easing`);
  return `${easing}`;
}

/** @param {any} offset */
function checkedOffset(offset) {
  if (offset === undefined || offset === null) return null;
  if (!(+offset >= 0 && +offset <= 1)) throw new TypeError('Offsets must be null or in the range [0,1].');
  return +offset;
}

/** @type {(value: any) => any[]} */
const listOf = (value) => (typeof value === 'object' && value?.[Symbol.iterator] ? [...value] : [value]);

/** @type {(input: any) => Keyframe} */
function fromObject(input) {
  const attributes = Object.keys(input ?? {}).filter((key) => propertyOf(key) && input[key] !== undefined);
  const values = Object.fromEntries(attributes.map((key) => [key, `${input[key]}`]));
  return { offset: checkedOffset(input?.offset), computedOffset: 0, easing: checkedEasing(input?.easing), values };
}

/**
 * Keyframes from the form that lists the values of each property.
 * @param {Record<string, any>} input
 * @returns {Keyframe[]}
 */
function fromPropertyLists(input) {
  /** @type {Map<number, Record<string, string>>} */
  const byPosition = new Map();
  for (const key of Object.keys(input).filter(propertyOf)) {
    listOf(input[key]).forEach((value, index, { length }) => {
      const position = length === 1 ? 1 : index / (length - 1);
      byPosition.set(position, { ...byPosition.get(position), [key]: `${value}` });
    });
  }
  const offsets = listOf(input.offset);
  const easings = listOf(input.easing);
  return [...byPosition]
    .sort(([a], [b]) => a - b)
    .map(([computedOffset, values], index) => ({
      offset: checkedOffset(offsets[index]),
      computedOffset,
      easing: checkedEasing(easings[index % easings.length]),
      values,
    }));
}

/**
 * https://drafts.csswg.org/web-animations-1/#compute-missing-keyframe-offsets
 * @param {Keyframe[]} keyframes
 */
function spaceEvenly(keyframes) {
  const last = keyframes.length - 1;
  let anchor = 0;
  keyframes.forEach((keyframe, index) => {
    if (keyframe.offset === null && index > 0 && index < last) return;
    keyframe.computedOffset = keyframe.offset ?? (index === last ? 1 : 0);
    const from = keyframes[anchor].computedOffset;
    if (keyframe.computedOffset < from) throw new TypeError('Offsets must be monotonically non-decreasing.');
    for (let between = anchor + 1; between < index; between++) {
      keyframes[between].computedOffset =
        from + ((keyframe.computedOffset - from) * (between - anchor)) / (index - anchor);
    }
    anchor = index;
  });
  return keyframes;
}

/** @type {(input: any) => Keyframe[]} */
function parseKeyframes(input) {
  if (input === null || input === undefined) return [];
  if (typeof input !== 'object') throw new TypeError('Keyframes must be an object.');
  if (input[Symbol.iterator]) return spaceEvenly([...input].map(fromObject));
  const keyframes = fromPropertyLists(input);
  return keyframes.some(({ offset }) => offset !== null) ? spaceEvenly(keyframes) : keyframes;
}

/**
 * A keyframe as the cascade takes it.
 * @param {Keyframe} keyframe
 */
const forCascade = ({ computedOffset, easing, values }) => ({
  offset: computedOffset,
  easing,
  declarations: Object.entries(values).map(([key, value]) => [propertyOf(key), value]),
});

module.exports = { checkedEasing, forCascade, parseKeyframes };
