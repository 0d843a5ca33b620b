interface Native {
  setCustomStates(element: DomNode, names: string[]): void;
  /** Null when the bytes are not an image. */
  imageSize(bytes: Uint8Array): [width: number, height: number] | null;
}

type AttributeChanged = (element: DomNode, name: string, old: string | null, value: string | null) => void;
type Activate = (element: DomNode, event: any) => void;
