interface Native {
  /** Null when the result would be too large. */
  compress(format: string, input: Uint8Array): Uint8Array | null;
  /** Null when the input is damaged or the result would be too large. */
  decompress(format: string, input: Uint8Array): Uint8Array | null;
}
