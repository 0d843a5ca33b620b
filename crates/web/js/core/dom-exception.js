// https://webidl.spec.whatwg.org/#idl-DOMException
const { constants, expose, slot } = require('./idl.js');

/** @type {Record<string, [string, number]>} */
const LEGACY = {
  IndexSizeError: ['INDEX_SIZE_ERR', 1],
  HierarchyRequestError: ['HIERARCHY_REQUEST_ERR', 3],
  WrongDocumentError: ['WRONG_DOCUMENT_ERR', 4],
  InvalidCharacterError: ['INVALID_CHARACTER_ERR', 5],
  NoModificationAllowedError: ['NO_MODIFICATION_ALLOWED_ERR', 7],
  NotFoundError: ['NOT_FOUND_ERR', 8],
  NotSupportedError: ['NOT_SUPPORTED_ERR', 9],
  InUseAttributeError: ['INUSE_ATTRIBUTE_ERR', 10],
  InvalidStateError: ['INVALID_STATE_ERR', 11],
  SyntaxError: ['SYNTAX_ERR', 12],
  InvalidModificationError: ['INVALID_MODIFICATION_ERR', 13],
  NamespaceError: ['NAMESPACE_ERR', 14],
  InvalidAccessError: ['INVALID_ACCESS_ERR', 15],
  TypeMismatchError: ['TYPE_MISMATCH_ERR', 17],
  SecurityError: ['SECURITY_ERR', 18],
  NetworkError: ['NETWORK_ERR', 19],
  AbortError: ['ABORT_ERR', 20],
  URLMismatchError: ['URL_MISMATCH_ERR', 21],
  QuotaExceededError: ['QUOTA_EXCEEDED_ERR', 22],
  TimeoutError: ['TIMEOUT_ERR', 23],
  InvalidNodeTypeError: ['INVALID_NODE_TYPE_ERR', 24],
  DataCloneError: ['DATA_CLONE_ERR', 25],
};

/** @type {Slot<{ name: string, message: string }>} */
const state = slot('DOMException');
const NativeError = Error;

class DOMException {
  constructor(message = '', name = 'Error') {
    // A real error object, for its stack.
    const error = Object.setPrototypeOf(new NativeError(), new.target.prototype);
    state.set(error, { message: `${message}`, name: `${name}` });
    return error;
  }

  get name() {
    return state(this).name;
  }

  get message() {
    return state(this).message;
  }

  get code() {
    return LEGACY[state(this).name]?.[1] ?? 0;
  }
}

Object.setPrototypeOf(DOMException.prototype, NativeError.prototype);
constants(DOMException, Object.fromEntries(Object.values(LEGACY)));
expose({ DOMException });

module.exports = { DOMException };
