// Where a caret goes in plain text. Lines are those that the text itself breaks.

/** @typedef {'forward' | 'backward'} Direction */
/** @typedef {'character' | 'word' | 'line' | 'lineboundary' | 'documentboundary'} Granularity */

/** A grapheme cluster is never longer than this in practice, which keeps each step cheap. */
const LONGEST_CLUSTER = 64;
const CLUSTER = /\p{RI}{2}|[^](?:[\p{M}\p{Emoji_Modifier}]|\u200d[^])*/gu;
const WORD_CHARACTER = /[\p{L}\p{N}\p{M}_'’]/u;

/**
 * Goes on while the characters passed over are, or are not, part of a word.
 * @param {string} text
 * @param {number} offset
 * @param {Direction} direction
 * @param {boolean} inWord
 */
function skip(text, offset, direction, inWord) {
  const [step, ahead] = direction === 'forward' ? [1, 0] : [-1, -1];
  let at = offset;
  while (text[at + ahead] !== undefined && WORD_CHARACTER.test(text[at + ahead]) === inWord) at += step;
  return at;
}

/** @type {(text: string, offset: number) => number} */
const lineStart = (text, offset) => (offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1);

/** @type {(text: string, offset: number) => number} */
const lineEnd = (text, offset) => (text.includes('\n', offset) ? text.indexOf('\n', offset) : text.length);

/**
 * @param {string} text
 * @param {number} offset
 * @param {Direction} direction
 * @param {Granularity} granularity
 * @returns {number}
 */
function boundary(text, offset, direction, granularity) {
  const forward = direction === 'forward';
  switch (granularity) {
    case 'character': {
      if (forward) return offset + (text.slice(offset, offset + LONGEST_CLUSTER).match(CLUSTER)?.[0].length ?? 0);
      return (
        offset -
        (text
          .slice(Math.max(0, offset - LONGEST_CLUSTER), offset)
          .match(CLUSTER)
          ?.at(-1)?.length ?? 0)
      );
    }
    case 'word':
      return skip(text, skip(text, offset, direction, false), direction, true);
    case 'lineboundary':
      return forward ? lineEnd(text, offset) : lineStart(text, offset);
    case 'line': {
      const [start, end] = [lineStart(text, offset), lineEnd(text, offset)];
      if (forward ? end === text.length : start === 0) return forward ? end : 0;
      const other = forward ? end + 1 : lineStart(text, start - 1);
      return Math.min(other + offset - start, lineEnd(text, other));
    }
    default:
      return forward ? text.length : 0;
  }
}

/**
 * The selection after a key has moved or extended it.
 * @param {string} text
 * @param {number[]} selection Its anchor and its focus.
 * @param {Direction} direction
 * @param {Granularity} granularity
 * @param {boolean} extend
 */
function moved(text, [anchor, focus], direction, granularity, extend) {
  if (extend) return [anchor, boundary(text, focus, direction, granularity)];
  const edge = direction === 'forward' ? Math.max(anchor, focus) : Math.min(anchor, focus);
  const caret = anchor !== focus && granularity === 'character' ? edge : boundary(text, edge, direction, granularity);
  return [caret, caret];
}

/**
 * What so many clicks select: a caret, a word or a line.
 * @param {string} text
 * @param {number} offset
 * @param {number} clicks
 */
function clicked(text, offset, clicks) {
  if (clicks === 1) return [offset, offset];
  if (clicks === 2) return [skip(text, offset, 'backward', true), skip(text, offset, 'forward', true)];
  return [lineStart(text, offset), lineEnd(text, offset)];
}

/** @type {Map<string, [Direction, Granularity]>} What each deleting input type removes beside a caret. */
const DELETIONS = new Map([
  ['deleteContentBackward', ['backward', 'character']],
  ['deleteContentForward', ['forward', 'character']],
  ['deleteWordBackward', ['backward', 'word']],
  ['deleteWordForward', ['forward', 'word']],
]);

/**
 * The span that an edit replaces, given the selected one.
 * @param {string} text
 * @param {number} start
 * @param {number} end
 * @param {string} inputType
 */
function affectedSpan(text, start, end, inputType) {
  const deletion = DELETIONS.get(inputType);
  if (!deletion || start !== end) return [start, end];
  const other = boundary(text, start, ...deletion);
  return [Math.min(start, other), Math.max(start, other)];
}

module.exports = { affectedSpan, boundary, clicked, moved };
