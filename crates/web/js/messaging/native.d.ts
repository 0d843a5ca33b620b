interface Native {
  /** The interpreter's name for the kind of an object ('Object', 'Map', 'Proxy' ...), which script cannot disguise. */
  className(value: object): string;
}
