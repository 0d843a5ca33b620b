// https://tc39.es/ecma402/#sec-abstract-operations

const WIDTHS = ['long', 'short', 'narrow'];

/** Reads and checks the options of one constructor. */
class Options {
  /**
   * @param {string} owner
   * @param {any} given
   */
  constructor(owner, given) {
    if (given === null) throw new TypeError(`Intl.${owner} called on null or undefined`);
    this.owner = owner;
    this.given = given ?? {};
  }

  /**
   * @param {string} name
   * @param {string[] | null} [allowed]
   * @param {string} [fallback]
   * @returns {any}
   */
  string(name, allowed = null, fallback = undefined) {
    const given = this.given[name];
    if (given === undefined) return fallback;
    const value = `${given}`;
    if (allowed && !allowed.includes(value)) {
      throw new RangeError(`Value ${value} out of range for Intl.${this.owner} options property ${name}`);
    }
    return value;
  }

  /** @param {string} name */
  boolean(name) {
    const given = this.given[name];
    return given === undefined ? undefined : Boolean(given);
  }

  /**
   * @param {string} name
   * @param {number} least
   * @param {number} most
   * @param {number} [fallback]
   * @returns {any}
   */
  number(name, least, most, fallback = undefined) {
    const given = this.given[name];
    if (given === undefined) return fallback;
    const value = Number(given);
    if (!(value >= least && value <= most)) throw new RangeError(`${name} value is out of range.`);
    return Math.floor(value);
  }

  /**
   * A value for a Unicode extension, such as a calendar.
   * @param {string} name
   * @returns {string | undefined}
   */
  keyword(name) {
    const value = this.string(name);
    if (value !== undefined && !/^[a-z\d]{3,8}(-[a-z\d]{3,8})*$/i.test(value)) {
      throw new RangeError(`Invalid ${name} : ${value}`);
    }
    return value?.toLowerCase();
  }
}

/**
 * A copy without the members that are undefined, as `resolvedOptions` returns.
 * @param {object} members
 */
const defined = (members) => Object.fromEntries(Object.entries(members).filter(([, value]) => value !== undefined));

/**
 * Remembers a function of strings, up to a limit.
 * @template T
 * @param {(...keys: any[]) => T} compute
 * @returns {(...keys: any[]) => T}
 */
function remembered(compute) {
  const LIMIT = 1024;
  const known = new Map();
  return (...keys) => {
    const key = keys.join('\n');
    if (!known.has(key)) {
      if (known.size === LIMIT) known.clear();
      known.set(key, compute(...keys));
    }
    return known.get(key);
  };
}

module.exports = { Options, WIDTHS, defined, remembered };
