/** An element, the id of a rule, or declarations as text. */
type DeclarationHolder = DomNode | number | string;

interface Native {
  supportsDeclaration(name: string, value: string): boolean;
  supportsCondition(condition: string): boolean;
  normalizeMedia(queries: string): string;
  matchesMedia(document: DomNode, queries: string): boolean;
  registerProperty(document: DomNode, name: string, syntax: string, inherits: boolean, initial?: string): void;
  updateStyle(document: DomNode): void;
  fontFaceRules(document: DomNode): [text: string, addresses: string[]][];
  /** Calls `followRules` if the rules have changed. */
  followFontFaceRules(document: DomNode): void;
  fontAddresses(document: DomNode, src: string): string[] | null;
  addFontFile(bytes: BufferSource): number | null;
  setFontFaces(document: DomNode, faces: object[]): void;
  matchingFontFaces(document: DomNode, font: string, text: string): number[];
  /** Lays the document out, which starts to load the faces that its text needs. */
  useFonts(document: DomNode): void;

  propertyOfAttribute(attribute: string): string | null;
  propertyNames(): string[];
  declarationText(holder: DeclarationHolder): string;
  declaredNames(holder: DeclarationHolder): string[];
  declaredValue(holder: DeclarationHolder, name: string): string;
  isDeclaredImportant(holder: DeclarationHolder, name: string): boolean;
  /** Both edits return the new text when the holder is text, and null otherwise. */
  declare(holder: DeclarationHolder, name: string, value: string, important?: boolean): string | null;
  replaceDeclarations(holder: DeclarationHolder, text: string): string | null;
  computedValue(element: DomNode, name: string, pseudo?: string): string;
  computedNames(element: DomNode): string[];

  createSheet(document: DomNode, text: string, url?: string): number;
  createInlineSheet(element: DomNode): number;
  exposeSheet(sheet: number): void;
  setOwnedSheet(owner: DomNode, sheet: number | null): void;
  sheetOwners(root: DomNode): DomNode[];
  setAdoptedSheets(root: DomNode, sheets: number[]): void;
  setSheetMedia(sheet: number, media: string): void;
  setSheetDisabled(sheet: number, disabled: boolean): void;
  replaceSheet(sheet: number, text: string): void;
  sheetImports(sheet: number): number[];
  setImportedSheet(rule: number, sheet: number): void;

  /** A list of rules is that of the sheet with this id or, if `nested`, of the rule. */
  ruleCount(id: number, nested: boolean): number;
  ruleAt(id: number, nested: boolean, index: number): [id: number, type: number] | null;
  insertRule(id: number, nested: boolean, text: string, index: number): void;
  deleteRule(id: number, nested: boolean, index: number): void;
  ruleText(rule: number): string;
  rulePrelude(rule: number): string;
  setRulePrelude(rule: number, text: string): void;
  ruleKeyframes(rule: number): [selector: string, declarations: string][];
  setRuleKeyframes(rule: number, text: string): void;
}

/** A style sheet as the engine knows it. Its `CSSStyleSheet` is made only when a page asks. */
interface SheetRecord {
  id: number;
  href: string | null;
  media: string;
  disabled: boolean;
  owner: DomNode | null;
  /** The sheet that imports this one. */
  parent?: SheetRecord;
  /** The sheets that this one imports, by URL. */
  imports: Map<string, SheetRecord>;
  /** Of a sheet that was fetched. */
  encoding?: string;
  opaque?: boolean;
  constructed?: boolean;
  object?: any;
}
