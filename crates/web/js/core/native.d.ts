/** A node's wrapper. Its members come from many files and from Rust. */
type DomNode = { [member: string]: any };

type BufferSource = ArrayBuffer | ArrayBufferView;

/** A hidden field that every realm can read. Calling it throws for an object that lacks the field. */
interface Slot<T> {
  (object: any): T;
  peek(value: any): T | undefined;
  set(object: any, value: T): T;
}

/** What one person's tabs and workers share, and nobody else's do. */
interface Profile {
  id: number;
  offline?: boolean;
  [member: string]: any;
}

interface Realm {
  id: number;
  global: any;
  /** None in a worker or the agent realm. */
  document: DomNode;
  origin: string;
  navigable: any;
  setup: { locale: string; timezone: string; userAgent: string; diagnose: boolean; touch?: boolean; mobile?: boolean };
  profile: Profile;
  /** Takes a path from the root of the engine's JavaScript. */
  require(path: string): any;
  [member: string]: any;
}

interface Agent {
  /** The realm in which tabs and navigation live, and no page code runs. */
  realm: Realm;
  /** The realms of active documents and running workers. */
  realms: Set<Realm>;
  realmOf(nodeOrWindow: any): Realm;
  [member: string]: any;
}

declare const native: Native;
declare const realm: Realm;
declare const agent: Agent;

interface Native {
  builtinFile(path: string): Function;
  manifest(): any;
  createRealm(agent: Agent): Realm;
  discardRealm(id: number): void;
  notePageLeft(): void;
  installMembers(interfaceName: string, prototype: object): void;
  privateSymbol(description: string): symbol;
  isNode(value: any): boolean;
  lookupObject(prototype: object): any;
  /** The setter returns whether it took the value. */
  namedGetter(
    holder: object,
    getter: (object: any, name: string) => any,
    setter?: (object: any, name: string, value: any) => boolean,
  ): void;

  invoke(callback: Function, thisArg?: any, ...args: any[]): any;
  runScript(source: string, name: string): any;
  evaluate(source: string, name: string): any;
  entryObject(): any;
  taskNumber(): number;

  schedule(callback: Function, delayMs?: number, repeating?: boolean): number;
  unschedule(id: number): void;
  requestFrame(): void;
  cause(): number[];
  setCause(cause: number[]): void;
  clock(): number;
  epoch(): number;

  setup(): any;
  /** Says whose the requests and calls are that follow. */
  speakFor(person: number): void;
  emit(event: object): void;
  emitDownload(name: string, url: string, content: Uint8Array): void;
  dialog(kind: string, message: string, defaultText: string): { accepted: boolean; text: string | null };
  ownAccessors(object: object, key: PropertyKey): [(() => any) | undefined, ((value: any) => void) | undefined] | null;
  random(): number;
  randomBytes(count: number): Uint8Array;
  decode(bytes: Uint8Array, label?: string): string;
  encode(text: string): Uint8Array;

  startRequest(request: object, body: Uint8Array | null | undefined, onEvent: Function): number;
  requestNow(request: object, body: Uint8Array | null | undefined): [string, any][];
  abortRequest(id: number): void;
  dataUrl(url: string): [string, Uint8Array] | null;

  compileModule(source: string, name: string): [number, string[]];
  excerpt(note: string): string;
  largeSources(name: string): string[];
  importModule(name: string): Promise<any>;

  urlResolve(input: string, base?: string | null): string | null;
  urlResolveAs(input: string, base: string, encoding: string): string | null;
  urlParts(href: string): any;
  urlWith(href: string, part: string, value: string): string;
  formParse(query: string): [string, string][];
  formEncode(text: string, encoding?: string): string;

  activateDocument(document: DomNode, frame: DomNode | null, baseUrl: string | null): void;
  eventPath(node: DomNode, composed: boolean): any[];
  namedElement(document: DomNode, name: string): DomNode | null;
  deactivateDocument(document: DomNode): void;
}
