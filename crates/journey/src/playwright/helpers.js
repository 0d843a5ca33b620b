const whole = (name) => {
  const words = name.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&').replace(/\s+/g, '\\s+');
  return new RegExp(`^[\\s*\\uE000-\\uF8FF]*${words}[\\s*:\\uE000-\\uF8FF]*$`, 'i');
};

// A part of the page, such as a dialog, in whichever frame it is.
const within = (scope, narrow) => ({
  frames: () => scope.frames(),
  enter: (frame) => narrow(scope.enter?.(frame) ?? frame, frame),
});

const roots = (scope) => scope.frames?.().map((frame) => scope.enter?.(frame) ?? frame) ?? [scope];

// A candidate gives locators each time that it is asked, as frames come and go. A page beats its frames.
const shown = (scope, locators) => () =>
  roots(scope)
    .flatMap(locators)
    .map((locator) => locator.filter({ visible: true }));

// Candidates in order of preference: a whole name beats a part of one.
const ranked = (scope, words, locators) =>
  [whole(words), words].map((name) => shown(scope, (root) => locators(root, name)));

const labelled = (root, name) => root.getByLabel(name).or(root.getByPlaceholder(name)).or(root.getByTitle(name));

const anyRole = (root, kinds, name) => kinds.map((kind) => root.getByRole(kind, { name })).reduce((a, b) => a.or(b));

const css = (scope, selector) => [shown(scope, (root) => root.locator(selector))];

const text = (scope, words) =>
  ranked(scope, words, (root, name) => [root.getByText(name), labelled(root, name).or(root.getByAltText(name))]);

const role = (scope, kind, words) => {
  const alike = { cell: ['gridcell', 'columnheader'], menuitem: ['menuitemcheckbox', 'menuitemradio'] };
  const any = (root, name) => anyRole(root, [kind, ...(alike[kind] ?? [])], name);
  const drawnByWrapper = () => roots(scope).map((root) => any(root, words).and(root.locator(':visible > input')));
  return [
    ...ranked(scope, words, (root, name) => [any(root, name), any(root).filter({ hasText: name })]),
    drawnByWrapper,
  ];
};

const field = (scope, words) => {
  const kinds = ['textbox', 'searchbox', 'combobox', 'spinbutton', 'listbox', 'checkbox', 'radio', 'switch', 'slider'];
  const native = (root, name) => labelled(root, name).and(root.locator('input, select, textarea, [contenteditable]'));
  const any = (root, name) => anyRole(root, kinds, name).or(native(root, name));
  const drawnByWrapper = () =>
    roots(scope).map((root) => any(root, words).and(root.locator(':visible > input, label:visible input')));
  const opener = (root, hasText) => root.locator('label:has(button)').filter({ hasText });
  return [...ranked(scope, words, any), drawnByWrapper, ...ranked(scope, words, opener), ...text(scope, words)];
};

const control = (scope, words) =>
  ranked(scope, words, (root, name) => [
    anyRole(root, ['button', 'link', 'menuitem', 'tab', 'option'], name),
    root.getByText(name),
    labelled(root, name).or(root.getByAltText(name)),
  ]);

// A file input is often hidden, and takes files all the same.
const fileInputs = (scope, locator) => () =>
  roots(scope).map((root) => locator(root).and(root.locator('input[type=file]')));

const uploader = (scope, words) => [fileInputs(scope, (root) => labelled(root, words)), ...control(scope, words)];

const cssUploader = (scope, selector) => [fileInputs(scope, (root) => root.locator(selector)), ...css(scope, selector)];

const nextTo = (scope, words) => {
  const fields = 'self::input[not(@type="hidden")] or self::select or self::textarea or @contenteditable="true"';
  const following = `xpath=following::*[${fields}][1]`;
  return ranked(scope, words, (root, name) => root.getByText(name).filter({ visible: true }).locator(following));
};

// The position of the first match that nothing covers, or else 0.
const uncovered = (all) =>
  all.evaluateAll((elements) => {
    const isOnTop = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(element.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
    };
    return Math.max(0, elements.findIndex(isOnTop));
  });

// A frame may go while it is being asked.
const count = (locator) =>
  locator.count().catch((error) => (/detached/.test(error.message) ? 0 : Promise.reject(error)));

const firstMatching = async (candidates, position = 0) => {
  const first = async (locators) => {
    for (const locator of locators) if ((await count(locator)) > Math.max(position, 0)) return locator;
    return null;
  };
  const all = candidates.flatMap((candidate) => candidate());
  const found = await first(all);
  // A new page may have come since the better ones were asked.
  return found && ((await first(all.slice(0, all.indexOf(found)))) ?? found);
};

const seen = async (candidates, position) => Boolean(await firstMatching(candidates, position));

const best = async (candidates, position) => {
  let all;
  await expect
    .poll(async () => (all = await firstMatching(candidates, position)), `${candidates[0]()[0]} is there`)
    .toBeTruthy();
  // The page may go while it is being asked, and then the action looks again.
  const unlessGone = (error) => (/navigation/.test(error.message) ? 0 : Promise.reject(error));
  return all.nth(position ?? (await uncovered(all).catch(unlessGone)));
};

// What a person points at: an input may be drawn by its label or wrapper.
const face = async (target) => {
  const isDrawn = (element) =>
    element.matches('input') && !(element.offsetWidth > 1 && element.checkVisibility({ opacityProperty: true }));
  const isReadOnly = (element) => element.matches('input[readonly], input[role=combobox]');
  if (!(await target.evaluate(isDrawn)) && !(await target.evaluate(isReadOnly))) return null;
  return target.locator('xpath=ancestor-or-self::*').filter({ visible: true }).last();
};

const press = async (target) => {
  const drawn = await face(target);
  await (drawn ? drawn.click({ force: true }) : target.click());
};

const click = async (candidates, position) => press(await best(candidates, position));

const setChecked = async (target, checked) => {
  if ((await target.isChecked()) !== checked) await press(target);
  await expect(target).toBeChecked({ checked });
};

const value = (target) =>
  target.evaluate((element) => element.selectedOptions?.[0]?.label ?? String(element.value ?? element.innerText));

const select = async (list, options) => {
  if (await list.evaluate((element) => element.localName === 'select')) return list.selectOption(options);
  await press(list);
  for (const name of options) {
    await click([...role(list.page(), 'option', name), ...text(list, name), ...role(list.page(), 'radio', name)]);
  }
};

const upload = async (opener, files) => {
  if (await opener.evaluate((element) => element.type === 'file')) return opener.setInputFiles(files);
  const [chooser] = await Promise.all([opener.page().waitForEvent('filechooser'), opener.click()]);
  await chooser.setFiles(files);
};

const drag = async (from, to, at) => {
  const { mouse } = from.page();
  await from.hover({ force: true });
  await mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await mouse.move(x + (at?.x ?? width / 2), y + (at?.y ?? height / 2), { steps: 10 });
  await mouse.up();
};

const dialog = (scope) =>
  within(scope, (root) => anyRole(root, ['dialog', 'alertdialog']).filter({ visible: true }).last());

const row = (scope, hasText) => {
  const rows = (root) => root.locator('tr, [role=row], [role=listitem], li').filter({ hasText, visible: true });
  return within(scope, (root, frame) => rows(root).filter({ hasNot: rows(frame) }));
};

const bodyRows = async (scope) => {
  const rows = (root) => root.locator(':is(tr, [role=row]):has(td, [role=cell], [role=gridcell]):visible');
  const counts = await Promise.all(roots(scope).map((root) => count(rows(root))));
  return counts.reduce((sum, each) => sum + each);
};

const group = (scope, kinds, name) => {
  const holder = 'xpath=ancestor::*[self::section or self::form][1]';
  const headed = (root) => root.getByRole('heading', { name }).locator(holder);
  return within(scope, (root) =>
    anyRole(root, [...kinds, 'group', ...(kinds.includes('region') ? ['list'] : [])], name)
      .or(headed(root))
      .last(),
  );
};

const inFrame = (scope, title) => within(scope, (root) => root.getByTitle(title).contentFrame());

const column = async (scope, name) => {
  const header = await best(role({ frames: () => scope.frames() }, 'columnheader', name));
  const position = await header.evaluate((cell) => [...cell.parentNode.children].indexOf(cell) + 1);
  return within(scope, (root) => root.locator(`:is(td, [role=cell], [role=gridcell]):nth-child(${position})`));
};

const intercept = (context, method, part, handle) =>
  context.route(
    (url) => url.href.includes(part),
    (route) => (method === null || route.request().method() === method ? handle(route) : route.fallback()),
  );

const stub = (route, status, body) => {
  const types = { document: 'text/html', script: 'text/javascript', stylesheet: 'text/css' };
  let type = 'application/json';
  try {
    JSON.parse(body);
  } catch {
    type = 'text/plain';
  }
  return route.fulfill({
    status,
    body,
    contentType: `${types[route.request().resourceType()] ?? type}; charset=utf-8`,
  });
};

// The boxes and lines of text that an element shows, each with what the clips around it leave and lose.
const ink = (locator) =>
  locator.evaluate((element) => {
    const piece = (rect, start, slack) => {
      let [{ left, top, right, bottom }, lost, across, down] = [rect, false, true, true];
      for (let outer = start; outer && outer !== outer.ownerDocument.body; outer = outer.parentElement) {
        const [style, port] = [outer.ownerDocument.defaultView.getComputedStyle(outer), outer.getBoundingClientRect()];
        if (style.overflowX !== 'visible') {
          across &&= !/auto|scroll/.test(style.overflowX);
          lost ||= across && Math.max(port.left - left, right - port.right) > 1;
          [left, right] = [Math.max(left, port.left), Math.min(right, port.right)];
        }
        if (style.overflowY !== 'visible') {
          down &&= !/auto|scroll/.test(style.overflowY);
          lost ||= down && Math.max(port.top - top, bottom - port.bottom) > Math.max(1, rect.height * slack);
          [top, bottom] = [Math.max(top, port.top), Math.min(bottom, port.bottom)];
        }
        if (style.position === 'fixed') break;
      }
      return { left, top, right, bottom, lost };
    };
    const pieces = [element, ...element.querySelectorAll('*')].flatMap((inner) => {
      if (!inner.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return [];
      const style = inner.ownerDocument.defaultView.getComputedStyle(inner);
      const painted = style.backgroundColor !== 'rgba(0, 0, 0, 0)' || style.backgroundImage !== 'none';
      const whole = painted || inner.matches('img, svg, canvas, video, iframe, button, input, select, textarea');
      const lines = [...inner.childNodes].flatMap((node) => {
        const range = inner.ownerDocument.createRange();
        range.selectNode(node);
        return node.nodeType === node.TEXT_NODE && node.data.trim() ? [...range.getClientRects()] : [];
      });
      const box = piece(inner.getBoundingClientRect(), inner.parentElement, 0);
      const boxes = whole ? [{ ...box, lost: box.lost && inner === element }] : [];
      return [...boxes, ...lines.map((line) => piece(line, inner, 0.25))];
    });
    return pieces.length ? pieces : [piece(element.getBoundingClientRect(), element.parentElement, 0)];
  });

const clipped = async (locator) => (await ink(locator)).some((piece) => piece.lost);

const overlap = async (one, other) => {
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 1;
  const [these, those] = [await ink(one), await ink(other)];
  return these.some((a) => those.some((b) => shared(a, b, 'left', 'right') && shared(a, b, 'top', 'bottom')));
};

// Chromium keeps no drawing calls, so a canvas is read as an image is: by the tesseract program.
const shows = async (locator, words) => {
  const has = (content) => content.toLowerCase().replace(/\s+/g, ' ').includes(words.toLowerCase());
  if (has(await locator.evaluate((element) => element.innerText ?? element.textContent))) return true;
  const { execFileSync } = await import('node:child_process');
  const options = { input: await locator.screenshot(), encoding: 'utf8', stdio: 'pipe' };
  return has(execFileSync('tesseract', ['stdin', 'stdout', '--psm', '11'], options));
};

const segment = (value) => {
  if (['', '.', '..'].includes(value)) throw new Error(`"${value}" would lead to another path`);
  return encodeURIComponent(value);
};

const jsonValue = (value) =>
  /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/.test(value) ? value : JSON.stringify(value);

const pick = (json, path) => {
  const keys = path.replace(/^\$\./, '').match(/[^.[\]]+/g) ?? [];
  const found = keys.reduce((outer, key) => (Object.hasOwn(Object(outer), key) ? outer[key] : undefined), json);
  if (found === undefined) throw new Error(`the answer has no "${path}"`);
  return found;
};

const asText = (found) => (typeof found === 'string' ? found : JSON.stringify(found));

const contains = (found, part) =>
  found !== null && typeof found === 'object'
    ? Object.entries(found).some(
        ([key, inner]) => (!Array.isArray(found) && key.includes(part)) || contains(inner, part),
      )
    : asText(found).includes(part);

const equals = (found, expected) =>
  typeof found === 'string' ? found === expected : asText(found) === JSON.stringify(JSON.parse(expected));

const totp = (seed) => {
  const query = new URLSearchParams(/^otpauth:/i.test(seed) ? seed.split('?')[1] : { secret: seed });
  const letters = query
    .get('secret')
    .toUpperCase()
    .match(/[A-Z2-7]/g);
  const bits = letters.map((it) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(it).toString(2).padStart(5, '0'));
  const key = Uint8Array.from(bits.join('').match(/.{8}/g), (byte) => parseInt(byte, 2));
  const counter = new DataView(new ArrayBuffer(8));
  counter.setBigUint64(0, BigInt(Math.floor(Date.now() / 1000 / (query.get('period') ?? 30))));
  const hash = createHmac(query.get('algorithm') ?? 'sha1', key)
    .update(counter)
    .digest();
  const digits = Number(query.get('digits') ?? 6);
  return String((hash.readUInt32BE(hash.at(-1) & 15) & 0x7fffffff) % 10 ** digits).padStart(digits, '0');
};

const element = (scope, selector, hasText, position) =>
  within(scope, (root) => {
    const all = root.locator(selector).filter({ hasText });
    return position === undefined ? all : all.filter({ visible: true }).nth(position);
  });

const withValues = async (all, given, steps) => {
  const outer = Object.fromEntries(Object.keys(given).map((name) => [name, all[name]]));
  Object.assign(all, given);
  await steps().finally(() => Object.assign(all, outer));
};

// A value as a script has it, inside a string or outside one.
const literal = (content, isQuoted) => {
  const escaped = content.replace(/[^a-zA-Z\d]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  if (isQuoted) return escaped;
  return jsonValue(content) === content ? content : `"${escaped}"`;
};

// An expression, statements, a function to call, or the body of an async function.
const evaluate = (page, source) => {
  const parses = (program) => {
    try {
      return Boolean((0, eval)(`throw null;${program}`));
    } catch (error) {
      return error === null;
    }
  };
  const readings = [`(async () => (${source.trimEnd().replace(/;$/, '')}\n))()`, `{${source}\n}`];
  const run = async (program) => {
    const result = await (0, eval)(program);
    return typeof result === 'function' ? result() : result;
  };
  return page.evaluate(run, readings.find(parses) ?? `(async () => {${source}\n})()`);
};

const runScript = async (folder, name, words, unique) => {
  const [{ execFileSync }, { readFileSync }, { resolve }] = await Promise.all(
    ['node:child_process', 'node:fs', 'node:path'].map((module) => import(module)),
  );
  const file = resolve(folder, name);
  const line = readFileSync(file, 'latin1').match(/^#!\s*(\S+)[ \t]*([^\r\n]*)/);
  const [program, ...before] = [line?.[1] ?? (name.endsWith('.sh') && 'sh'), line?.[2], file].filter(Boolean);
  const own = { SUREFOOT_BASE_URL: test.info?.().project.use.baseURL, SUREFOOT_UNIQUE: unique };
  const options = { cwd: resolve(folder), env: { ...process.env, ...own }, encoding: 'utf8' };
  return execFileSync(program, [...before, ...words], options).trim();
};

const fold = (words) => words.trim().replace(/\s+/g, ' ').toLowerCase();

// The latest emails that Mailpit has had since the test began.
const emails = async ({ to, subject, since }, most) => {
  if (!process.env.SUREFOOT_MAILPIT_URL) throw new Error('Set SUREFOOT_MAILPIT_URL');
  const get = async (path) =>
    (await fetch(`${process.env.SUREFOOT_MAILPIT_URL.replace(/\/$/, '')}/api/v1/${path}`)).json();
  const { messages } = await get(`search?query=${encodeURIComponent(`addressed:"${to}"`)}`);
  const fits = ({ To, Cc, Bcc, Subject, Created }) =>
    [To, Cc, Bcc].flat().some((recipient) => recipient?.Address.toLowerCase() === fold(to)) &&
    fold(Subject).includes(fold(subject)) &&
    Date.parse(Created) >= since;
  const latest = messages.filter(fits).slice(0, most);
  return Promise.all(latest.map(({ ID }) => get(`message/${ID}`)));
};

const expectEmail = (which, words, most) => {
  const has = ({ Subject, Text }) => fold(`${Subject} ${Text}`).includes(fold(words));
  return expect.poll(async () => (await emails(which, most)).some(has), `an email to ${which.to}`).toBe(true);
};

// Waits until the latest email has candidates, of which the preferences must leave one.
const fromEmail = async (which, read, preferences) => {
  let all = [];
  const look = async () => (all = (await Promise.all((await emails(which, 1)).map(read))).flat()).length;
  await expect.poll(look, `an email to ${which.to}`).toBeGreaterThan(0);
  for (const prefers of preferences) all = all.some(prefers) ? all.filter(prefers) : all;
  expect(new Set(all.map(([found]) => found)).size, 'the candidates in the email').toBe(1);
  return all[0][0];
};

const emailLink = (page, which, name, position) => {
  const anchors = (html) =>
    [...new DOMParser().parseFromString(html, 'text/html').querySelectorAll('a[href]')].map((anchor) => [
      anchor.getAttribute('href').trim(),
      anchor.textContent + (anchor.querySelector('img')?.alt ?? ''),
    ]);
  const read = async ({ HTML, Text }) => {
    const marked = await page.evaluate(anchors, HTML);
    const bare = (Text.match(/https?:\/\/[^\s<>"]*[^\s<>".,;:!?')\]]/gi) ?? []).map((url) => [url, '']);
    const isNamed = (link) => /^https?:/i.test(link[0]) && link.some((part) => fold(part).includes(fold(name)));
    const all = (marked.length ? marked : bare).filter(isNamed);
    return position === undefined ? all : [all.at(position)].filter(Boolean);
  };
  const byPurpose = [
    ([url]) => new URL(url).origin === new URL(page.url()).origin,
    (link) => !/unsubscribe/i.test(link.join()),
    ([url]) => /[\w-]{20}|(token|code|key)=/i.test(url.slice(new URL(url).origin.length)),
  ];
  return fromEmail(which, read, name ? [([, words]) => fold(words) === fold(name)] : byPurpose);
};

const emailCode = (which) => {
  const read = ({ Subject, Text }) =>
    `${Subject} ${Text}`.split(/\s+/).flatMap((word, at, words) => {
      const code = word.match(/^[([*]*(\d{4,8}|\d{3}-\d{3})[)\]*.,;:!]*$/)?.[1];
      return code ? [[code, words.slice(Math.max(0, at - 8), at).join()]] : [];
    });
  return fromEmail(which, read, [([, before]) => /code/i.test(before), ([code]) => /^\d{3}-?\d{3}$/.test(code)]);
};

// The texts whose colours are plain, and whose contrast is below WCAG's level AA.
const faintTexts = (root) =>
  root
    .locator(':not(:disabled, :disabled *, [aria-disabled=true], [aria-disabled=true] *):visible')
    .evaluateAll((all) => {
      const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
      const luminance = (colors) => {
        for (const color of ['white', ...colors]) Object.assign(canvas, { fillStyle: color }).fillRect(0, 0, 1, 1);
        const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
        const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => linear(byte / 255));
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
      };
      return all.flatMap((holder) => {
        const words = [...holder.childNodes]
          .map((node) => (node.nodeType === node.TEXT_NODE ? node.data : ''))
          .join('');
        const styles = [];
        for (let outer = holder; outer; outer = outer.parentElement) styles.unshift(getComputedStyle(outer));
        const { color, fontSize, fontWeight, textShadow } = styles.at(-1);
        const isPlain = (style) => style.backgroundImage === 'none' && style.filter === 'none' && style.opacity === '1';
        if (words.trim().length < 2 || textShadow !== 'none' || !styles.every(isPlain)) return [];
        const grounds = styles.map((style) => style.backgroundColor);
        const [ink, ground] = [luminance([...grounds, color]), luminance(grounds)];
        const least = parseFloat(fontSize) >= (fontWeight >= 700 ? 18.66 : 24) ? 3 : 4.5;
        return ink !== ground && Math.max(ink / ground, ground / ink) < least ? [words.trim()] : [];
      });
    });

const accessibilityProblems = async (scope) => {
  const kinds = 'button link menuitem tab textbox searchbox combobox spinbutton slider checkbox radio switch';
  const nameless = (root) =>
    anyRole(root, kinds.split(' '), /^$/).evaluateAll((all) => all.map((control) => control.cloneNode().outerHTML));
  return (await Promise.all(roots(scope).flatMap((root) => [nameless(root), faintTexts(root)]))).flat();
};
