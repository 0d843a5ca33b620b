// Attributes that only mirror the fields of an internal slot.

/**
 * @param {any} Interface
 * @param {Slot<any>} state
 * @param {string[]} names
 * @param {(value: any) => any} [convert] Makes the attributes writable.
 */
function defineFields(Interface, state, names, convert) {
  for (const name of names) {
    Object.defineProperty(Interface.prototype, name, {
      get() {
        return state(this)[name];
      },
      set:
        convert &&
        /** @this {any} @param {any} value */
        function (value) {
          state(this)[name] = convert(value);
        },
      enumerable: true,
      configurable: true,
    });
  }
}

/**
 * An instance of an interface that pages cannot construct.
 * @param {any} Interface
 * @param {Slot<any>} state
 * @param {any} fields
 */
function instantiate(Interface, state, fields) {
  const object = Object.create(Interface.prototype);
  state.set(object, fields);
  return object;
}

/**
 * The default `toJSON` of Web IDL.
 * @param {any} object
 * @param {string[]} names
 */
const pick = (object, names) => Object.fromEntries(names.map((name) => [name, object[name]]));

module.exports = { defineFields, instantiate, pick };
