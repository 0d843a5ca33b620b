interface Native {
  /** The name of the encoding that a label stands for. */
  encodingName(label: string): string | null;
  guessEncoding(bytes: Uint8Array): string;
  /** A character that the encoding lacks becomes a numeric reference, as in a form. */
  encodeAs(text: string, encoding: string): Uint8Array;
  /** Keeps a byte order mark. Null when `fatal` and the bytes are malformed. */
  decodeAs(bytes: Uint8Array, encoding: string, fatal: boolean): string | null;
  /** How many bytes at the end begin a character without finishing it. */
  incompleteTail(bytes: Uint8Array, encoding: string): number;
  atob(text: string): string | null;
  btoa(text: string): string | null;
  toBase64(bytes: Uint8Array): string;
}
