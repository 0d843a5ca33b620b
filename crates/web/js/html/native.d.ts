interface Native {
  /** `owner` is a table or one of its sections. */
  rowCount(owner: DomNode): number;
  rowAt(owner: DomNode, index: number): DomNode | null;
  rowIndex(owner: DomNode, row: DomNode): number;
  setCustomStates(element: DomNode, names: string[]): void;
  /** Null when the bytes are not an image. */
  imageSize(bytes: Uint8Array): [width: number, height: number] | null;
}

type AttributeChanged = (element: DomNode, name: string, old: string | null, value: string | null) => void;
type Activate = (element: DomNode, event: any) => void;
