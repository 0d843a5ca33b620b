interface Native {
  /** Focusable by its markup, enabled and not inert. It may still not be rendered. */
  mayTakeFocus(node: DomNode): boolean;
  /** The descendants in the flat tree that may take focus. */
  focusDelegates(container: DomNode): DomNode[];
  delegatesFocus(host: DomNode): boolean;
  /** What Tab may stop at, rendered or not, with `start` in its place among them. */
  tabOrder(document: DomNode, start: DomNode | null): DomNode[];
}
