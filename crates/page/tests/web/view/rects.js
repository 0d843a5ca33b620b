// Makes a test of each <section title>: elements in it with `data-rect="x y width height"` must have that border box,
// measured from the section's corner. The numbers are Chromium's.
/* global test, equal */
const TOLERANCE = 0.1;

for (const section of document.querySelectorAll('section[title]')) {
  test(section.title, () => {
    const corner = section.getBoundingClientRect();
    const wrong = [...section.querySelectorAll('[data-rect]')].flatMap((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const found = [x - corner.x, y - corner.y, width, height];
      const agrees = element.dataset.rect.split(' ').every((wanted, at) => Math.abs(wanted - found[at]) <= TOLERANCE);
      return agrees ? [] : [`<${element.localName}> is at ${found.join(' ')}, not ${element.dataset.rect}`];
    });
    equal(wrong, []);
  });
}
