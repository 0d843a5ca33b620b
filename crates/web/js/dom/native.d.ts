interface ScriptFlags {
  parserInserted: boolean;
  alreadyStarted: boolean;
}

interface Native {
  createDocument(contentType: string, url: string | null): DomNode;
  createDoctype(document: DomNode, name: string, publicId: string, systemId: string): DomNode;
  /** Makes an object falsy, as `document.all` is. */
  makeUndetectable(object: object): void;
  setDocumentUrl(document: DomNode, url: string): void;

  /** Scripting is on if the document is active by now. */
  parserStart(document: DomNode): number;
  /** The name and attributes of each `script`, `link` and `base` outside templates. */
  fetchingTags(markup: string): [string, Record<string, string | undefined>][];
  parserWrite(id: number, text: string, atInsertionPoint: boolean): void;
  /** The next script to run, or null when the input (or the innermost write) is used up. */
  parserRun(id: number, writtenOnly: boolean): DomNode | null;
  parserEnd(id: number): void;
  parseHtml(document: DomNode, markup: string, allowsShadowRoots: boolean): void;
  /** The error, if the markup is malformed. */
  parseXml(document: DomNode, markup: string): string | null;
  contextualFragment(context: DomNode, markup: string): DomNode;
  serializeXml(node: DomNode): string;
  scriptFlags(script: DomNode): ScriptFlags;
  setScriptFlags(script: DomNode, flags: ScriptFlags): void;

  setState(element: DomNode, state: string, on: boolean): void;
  hasState(element: DomNode, state: string): boolean;
  controlValue(control: DomNode): string;
  /** Null makes the value follow the markup again. */
  setControlValue(control: DomNode, value: string | null): void;
  noteListener(node: DomNode, type: string): void;
  setNaturalSize(element: DomNode, width: number | null, height: number | null): void;
  /** What `ElementInternals` says of `role` or an `aria-*` attribute. */
  setDefaultAria(element: DomNode, attribute: string, text: string | null): void;
  setAriaElements(element: DomNode, attribute: string, others: DomNode[] | null, isDefault: boolean): void;
  focused(document: DomNode): DomNode | null;
  setFocused(document: DomNode, element: DomNode | null): void;
  topLayer(document: DomNode): DomNode[];
  setTopLayer(element: DomNode, member: boolean): void;
  contentDocument(frame: DomNode): DomNode | null;
  frameOwner(document: DomNode): DomNode | null;

  attachShadow(host: DomNode, init: Record<string, boolean>): DomNode;
  /** These see into closed shadow trees too. */
  shadowRoot(host: DomNode): DomNode | null;
  shadowMode(root: DomNode): 'open' | 'closed' | null;
  assignedSlot(node: DomNode): DomNode | null;
  assignedNodes(slot: DomNode): DomNode[];
  assignManually(slot: DomNode, nodes: DomNode[]): void;
  flatParent(node: DomNode): DomNode | null;

  narrowHooks(element: DomNode, hooks: number): void;
  isCustomElementName(name: string): boolean;
  defineCustomName(name: string): void;
  awaitedDefinition(node: DomNode): string | null;
  upgradeCandidates(root: DomNode, name: string | null): DomNode[];
  createCustomElement(document: DomNode, localName: string, is: string | null): DomNode;
  markCustom(element: DomNode): void;

  /** Moves when any node's children change. */
  structureVersion(): number;
  /** Also moves when an attribute or checkedness changes. */
  treeVersion(): number;
  nodeLength(node: DomNode): number;
  nodeIndex(node: DomNode): number;
  childCount(parent: DomNode, elementsOnly: boolean): number;
  childAt(parent: DomNode, index: number, elementsOnly: boolean): DomNode | null;
  attributeCount(element: DomNode): number;
  attributeAt(element: DomNode, index: number): DomNode | null;
  elementsByTagName(root: DomNode, name: string): DomNode[];
  elementsByTagNameNS(root: DomNode, namespace: string, localName: string): DomNode[];
  elementsByClassName(root: DomNode, names: string): DomNode[];
  elementsByName(root: DomNode, name: string): DomNode[];
  /** The next node in tree order whose type is in a `whatToShow` mask. */
  followingShown(node: DomNode, root: DomNode, skipChildren: boolean, whatToShow: number): DomNode | null;

  tokens(element: DomNode, attribute: string): string[];
  hasToken(element: DomNode, attribute: string, token: string): boolean;
  addTokens(element: DomNode, attribute: string, tokens: string[]): void;
  removeTokens(element: DomNode, attribute: string, tokens: string[]): void;
  replaceToken(element: DomNode, attribute: string, token: string, replacement: string): boolean;
  validateTokens(tokens: string[]): void;

  /** A cursor starts as a range collapsed at the start of `node`. */
  addCursor(node: DomNode): number;
  removeCursor(id: number): void;
  setRange(id: number, start: DomNode, startOffset: number, end: DomNode, endOffset: number): void;
  rangeNode(id: number, atEnd: boolean): DomNode;
  rangeOffset(id: number, atEnd: boolean): number;
  /** Null for points in different trees. */
  comparePoints(a: DomNode, aOffset: number, b: DomNode, bOffset: number): number | null;
  setIterator(id: number, root: DomNode, reference: DomNode, before: boolean): void;
  iteratorPosition(id: number): [DomNode, boolean];

  observeMutations(id: number, node: DomNode, options: object): void;
  disconnectObserver(id: number): void;
  takeMutations(id: number, delivering: boolean): any[][];
}
