// Builds a font of blank glyphs, 1000 units to the em: "a" is 500 wide, "b" 700, U+E000 1500, and "aab" a ligature of 1000.
window.tinyFont = (() => {
  const words = (...values) => values.flatMap((value) => [(value >> 8) & 255, value & 255]);
  const longs = (...values) => values.flatMap((value) => words(value >>> 16, value));
  const tag = (text) => [...text].map((character) => character.charCodeAt(0));
  const zeros = (count) => Array(count).fill(0);
  const padded = (bytes) => [...bytes, ...zeros(-bytes.length & 3)];

  const tables = (scale) => Object.entries({
    GSUB: [
      ...words(1, 0, 10, 30, 44),
      ...words(1), ...tag('DFLT'), ...words(8, 4, 0, 0, 0xffff, 1, 0),
      ...words(1), ...tag('liga'), ...words(8, 0, 1, 0),
      ...words(1, 4, 4, 0, 1, 8, 1, 8, 1, 14, 1, 1, 1, 1, 4, 4, 3, 1, 2),
    ],
    'OS/2': [...words(1, 500, 400, 5), ...zeros(54), ...words(64, 97, 0xe000, 900, -300, 0, 900, 300), ...zeros(8)],
    cmap: words(0, 1, 3, 1, 0, 12, 4, 40, 0, 6, 4, 1, 2, 98, 0xe000, 0xffff, 0, 97, 0xe000, 0xffff, -96, 3 - 0xe000, 1, 0, 0, 0),
    glyf: [...words(1, 0, 0, 0, 0, 0, 0), 0x31, 0],
    head: [...longs(0x10000, 0, 0, 0x5f0f3cf5), ...words(0, 1000), ...zeros(16), ...words(0, 0, 1000, 900, 0, 8, 2, 0, 0)],
    hhea: [...words(1, 0, 900, -300, 0, 1500, 0, 0, 0, 1), ...zeros(14), ...words(5)],
    hmtx: [0, 500, 700, 1500, 1000].flatMap((advance) => words(advance * scale, 0)),
    loca: words(0, 8, 8, 8, 8, 8),
    maxp: [...words(1, 0, 5, 1, 1, 0, 0, 1), ...zeros(16)],
    name: words(0, 1, 18, 3, 1, 0x409, 1, 2, 0, 84),
    post: [...words(3, 0), ...zeros(28)],
  });

  /** Puts a directory, whose entries are `entrySize` long, between a header and the tables. */
  function assemble(all, header, entrySize, entry) {
    let offset = header.length + entrySize * all.length;
    const directory = all.flatMap(([name, bytes]) => {
      offset += padded(bytes).length;
      return [...tag(name), ...entry(offset - padded(bytes).length, bytes.length)];
    });
    return [...header, ...directory, ...all.flatMap(([, bytes]) => padded(bytes))];
  }

  const formats = {
    truetype: (all) => assemble(all, words(1, 0, all.length, 128, 3, 48), 16, (at, size) => longs(0, at, size)),
    woff(all) {
      const plain = formats.truetype(all).length;
      const header = [...tag('wOFF'), ...longs(0x10000, plain + 32 + 4 * all.length, all.length << 16, plain), ...zeros(24)];
      return assemble(all, header, 20, (at, size) => longs(at, size, size, 0));
    },
    woff2(all) {
      const data = all.flatMap(([, bytes]) => bytes);
      // A Brotli stream of one uncompressed block.
      const bits = ((data.length - 1) << 4) | (1 << 20);
      const stream = [bits & 255, (bits >> 8) & 255, bits >> 16, ...data, 3];
      const directory = all.flatMap(([name, bytes]) => [/glyf|loca/.test(name) ? 255 : 63, ...tag(name), bytes.length]);
      const body = padded([...directory, ...stream]);
      const sizes = longs(48 + body.length, all.length << 16, formats.truetype(all).length, stream.length);
      return [...tag('wOF2'), ...longs(0x10000), ...sizes, ...zeros(24), ...body];
    },
  };
  return (format = 'truetype', scale = 1) => new Uint8Array(formats[format](tables(scale)));
})();
