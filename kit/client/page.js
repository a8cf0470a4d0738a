/**
 * @typedef {{by: string, value: string, nth?: number, within?: Locator}} Locator
 * @typedef {{value?: unknown, pending?: string, error?: string}} Answer
 */

/**
 * Runs in the page under test: finds what a locator means, and makes one
 * attempt at an operation on it. It leaves nothing behind in the page.
 *
 * @param {string} operation a key of `operations`, or "element" for the element itself
 * @param {Locator} locator
 * @param {any} argument
 * @returns {Promise<Answer | Element | null>}
 */
async function attempt(operation, locator, argument) {
  class Pending extends Error {}
  /** @type {(reason: string) => never} */
  const wait = (reason) => { throw new Pending(reason); };

  const INTERACTIVE = "a[href],button,input,select,textarea,summary,label,[role=button],[role=link]," +
    "[role=tab],[role=menuitem],[role=option],[role=checkbox],[onclick]";
  const acting = operation === "aim" || operation === "element";

  /** @param {string | null | undefined} text */
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  // A form's fields hide its properties: with <input name="children">, form.children is that input.
  /** @type {(el: Element) => Element[]} */
  const childrenOf = (el) => [...Reflect.get(Element.prototype, "children", el)];
  /** @type {(el: Element, selector: string) => boolean} */
  const is = (el, selector) => Element.prototype.matches.call(el, selector);
  /** @param {any} el */
  const isButtonInput = (el) => el.localName === "input" && ["button", "submit", "reset"].includes(el.type);
  /** @type {(el: any) => string} */
  const textOf = (el) => tidy(isButtonInput(el) ? el.value : el.innerText ?? el.textContent);
  /** @param {Element} el */
  const describe = (el) => `<${el.localName}${el.id ? ` id="${el.id}"` : ""}>${textOf(el).slice(0, 40)}`;

  /** @type {(el: Element) => boolean} */
  function shown(el) {
    const style = getComputedStyle(el);
    if (style.display === "contents") return childrenOf(el).some(shown);
    if (style.visibility !== "visible" || !el.checkVisibility()) return false;
    const box = el.getBoundingClientRect();
    // A container has no size of its own when all its children float or are positioned.
    return box.width > 0 && box.height > 0 || el === document.body || style.overflow === "visible" && childrenOf(el).some(shown);
  }

  /**
   * What a user sees of an element. A styled checkbox hides behind its label.
   * @type {(el: any) => Element | undefined}
   */
  function face(el) {
    const tickable = el.type === "checkbox" || el.type === "radio";
    if (shown(el) && !(tickable && el.getBoundingClientRect().width <= 1)) return el;
    return tickable ? [...el.labels].find(shown) : undefined;
  }

  /** @type {(root: ParentNode) => ParentNode[]} root and the open shadow roots under it */
  const roots = (root) => [root, ...[root, ...root.querySelectorAll("*")]
    .flatMap((el) => el instanceof Element && el.shadowRoot ? roots(el.shadowRoot) : [])];
  /** @type {(root: ParentNode, selector: string) => any[]} */
  const all = (root, selector) => roots(root).flatMap((r) => [...r.querySelectorAll(selector)]);

  /**
   * Keeps the candidates whose names match best: exactly, in another case, or in part.
   * @param {Element[]} candidates
   * @param {(el: Element) => string[]} names
   * @param {string} wanted
   * @param {(el: Element) => boolean} mayBePartial
   */
  function best(candidates, names, wanted, mayBePartial) {
    const lower = wanted.toLowerCase();
    /** @type {((name: string, el: Element) => boolean)[]} */
    const tiers = [
      (name) => name === wanted,
      (name) => name.toLowerCase() === lower,
      (name, el) => name.toLowerCase().includes(lower) && mayBePartial(el),
    ];
    const matches = tiers.map((fits) => candidates.filter((el) => names(el).some((name) => fits(name, el))));
    return matches.find((found) => found.some(face)) ?? matches.flat();
  }

  /** @type {(root: ParentNode, wanted: string) => Element[]} */
  function byText(root, wanted) {
    const lower = wanted.toLowerCase();
    /** @type {(el: Element) => Element[]} the innermost elements that hold the text */
    const innermost = (el) => {
      if (is(el, "script,style,head,template,noscript") || !textOf(el).toLowerCase().includes(lower)) return [];
      const inner = childrenOf(el).flatMap(innermost);
      return inner.some(shown) || !shown(el) && inner.length ? inner : [el];
    };
    const tops = roots(root).flatMap((r) => r instanceof Element ? [r] : [...r.children]);
    const candidates = [...tops.flatMap(innermost), ...all(root, "input").filter(isButtonInput)];
    /** @param {Element} el */
    const interactive = (el) => el.closest(INTERACTIVE) !== null;
    // A click means the button "Sign in", not the heading above it, and "Save" is not "Saved".
    const words = (/** @type {string} */ text) => ` ${text.toLowerCase().split(/[^\p{L}\p{N}]+/u).join(" ").trim()} `;
    const found = best([...new Set(candidates)], (el) => [textOf(el)], wanted,
      (el) => !acting || interactive(el) && words(textOf(el)).includes(words(wanted)));
    return acting && found.filter(face).some(interactive) ? found.filter(interactive) : found;
  }

  /** @type {(el: any) => string[]} */
  function labelsOf(el) {
    /** @type {(node: Node) => string} a label's words, without the options of a select inside it */
    const words = (node) => node instanceof Element
      ? is(node, "select,textarea") ? "" : [...node.childNodes].map(words).join("")
      : node instanceof Text ? node.data : "";
    const named = tidy(el.getAttribute("aria-labelledby")).split(" ")
      .map((id) => el.getRootNode().getElementById(id)?.textContent).join(" ");
    return [...[...el.labels ?? []].map(words), named, el.getAttribute("aria-label"), el.getAttribute("placeholder")]
      .map(tidy).flatMap((name) => [name, name.replace(/[\s:*]+$/, "")]);
  }

  /** @type {(root: ParentNode, path: string) => Element[]} */
  function byXPath(root, path) {
    const found = document.evaluate(path, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: found.snapshotLength }, (_, i) => found.snapshotItem(i))
      .flatMap((node) => node instanceof Element ? node : node?.parentElement ?? [])
      .filter((el) => root.contains(el));
  }

  /** @type {Record<string, (root: ParentNode, value: string) => Element[]>} */
  const strategies = {
    css: all,
    xpath: byXPath,
    id: (root, id) => all(root, `#${CSS.escape(id)}`),
    name: (root, name) => all(root, `[name="${CSS.escape(name)}"]`),
    text: (root, text) => byText(root, tidy(text)),
    label: (root, text) => best(
      all(root, "input,select,textarea,button,output,meter,progress,[aria-label],[aria-labelledby]"),
      labelsOf, tidy(text), () => true),
  };

  /** @type {(l: Locator) => {visible: Element[], hidden: number}} */
  function find(l) {
    const scopes = l.within ? find(l.within).visible : [document];
    const found = [...new Set(scopes.flatMap((scope) => strategies[l.by](scope, l.value)))];
    const visible = found.filter(face);
    return { visible: l.nth ? visible.slice(l.nth - 1, l.nth) : visible, hidden: found.length - visible.length };
  }

  /** @returns {any[]} */
  function some() {
    const { visible, hidden } = find(locator);
    return visible.length ? visible : wait(hidden ? "it is there, but not visible" : "no element matches");
  }

  function one() {
    const found = some();
    if (found.length > 1) wait(`${found.length} elements match: ${found.slice(0, 3).map(describe).join(", ")}`);
    return found[0];
  }

  function enabled() {
    const el = one();
    if (el.closest(":disabled:not(fieldset),[aria-disabled=true]")) wait("it is disabled");
    return el;
  }

  /** Brings the element into view, and makes sure that a click would hit it. */
  async function aim() {
    const el = /** @type {Element} */ (face(enabled()));
    el.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    // A page that is not on screen may draw no frames.
    const frame = () => new Promise((drawn) => { requestAnimationFrame(drawn); setTimeout(drawn, 100); });
    await frame();
    const before = JSON.stringify(el.getBoundingClientRect());
    await frame();
    if (!el.isConnected || JSON.stringify(el.getBoundingClientRect()) !== before) wait("it is still moving");
    const box = el.getClientRects()[0] ?? wait("it has no box to click");
    const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
    const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
    const hit = /** @type {Document} */ (el.getRootNode()).elementFromPoint(x, y);
    if (!hit) wait("it is outside the viewport");
    // A link that is stretched over its row lies above its own text.
    const own = el.contains(hit) || hit === el.closest(INTERACTIVE) || hit.closest("label")?.control === el;
    if (!own) wait(`it is covered by ${describe(hit)}`);
  }

  /** @param {Element} el */
  function announce(el) {
    for (const type of ["input", "change"]) el.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  }

  /** @param {string} text */
  function fill(text) {
    const el = enabled();
    if (!el.isContentEditable && !is(el, "textarea,input:not([type=checkbox],[type=radio],[type=file])") || isButtonInput(el)) {
      throw new Error(`${describe(el)} is not a text field`);
    }
    if (el.readOnly) wait("it is read-only");
    el.focus();
    if (["date", "time", "datetime-local", "month", "week", "color", "range"].includes(el.type)) {
      // The prototype's setter, because frameworks replace the element's own to spot changes made by script.
      Reflect.set(HTMLInputElement.prototype, "value", text, el);
      if (el.value !== text.toLowerCase() && el.value !== text) throw new Error(`a ${el.type} field does not take "${text}"`);
      return announce(el);
    }
    if (el.getRootNode().activeElement !== el) wait("it does not take the focus");
    if (el.select) el.select();
    else getSelection()?.selectAllChildren(el);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  /** @param {string[]} wanted the options' labels or values */
  function select(wanted) {
    const el = enabled();
    if (!(el instanceof HTMLSelectElement)) throw new Error(`${describe(el)} is not a <select>`);
    if (wanted.length !== 1 && !el.multiple) throw new Error("it takes exactly one option");
    const options = [...el.options].filter((o) => !is(o, ":disabled"));
    const chosen = wanted.map((w) => options.find((o) => tidy(o.label) === tidy(w)) ?? options.find((o) => o.value === w) ??
      wait(`it has no option "${w}", only ${options.slice(0, 12).map((o) => `"${o.label}"`).join(", ")}`));
    el.focus();
    for (const option of el.options) option.selected = chosen.includes(option);
    announce(el);
  }

  /** Reads a table as a grid. A cell that spans several places is in each of them. */
  function table() {
    const el = one();
    if (!(el instanceof HTMLTableElement)) throw new Error(`${describe(el)} is not a <table>`);
    const rows = [...el.rows].filter(shown);
    /** @type {string[][]} */
    const grid = rows.map(() => []);
    rows.forEach((row, r) => {
      for (const cell of [...row.cells].filter((c) => c.checkVisibility())) {
        let c = 0;
        while (c in grid[r]) c++;
        for (const line of grid.slice(r, r + (cell.rowSpan || rows.length))) {
          for (let i = 0; i < cell.colSpan; i++) line[c + i] = textOf(cell);
        }
      }
    });
    const body = rows.findIndex((row) => row.parentElement !== el.tHead && [...row.cells].some((c) => c.localName === "td"));
    const heads = body < 0 ? rows.length : body;
    return { header: grid[heads - 1] ?? [], rows: grid.slice(heads) };
  }

  /** @type {Record<string, (argument: any) => unknown>} */
  const operations = {
    aim, fill, select, table,
    visible: () => { some(); },
    gone: () => { if (find(locator).visible.length) wait("it is still visible"); },
    texts: () => find(locator).visible.map(textOf),
    text: () => textOf(one()),
    shows: (text) => {
      const texts = some().map(textOf);
      if (!texts.some((t) => t.includes(tidy(text)))) wait(`it shows "${texts.join(" ").slice(0, 200)}"`);
    },
    value: () => { const el = one(); return String(el.value ?? textOf(el)); },
    attribute: (name) => one().getAttribute(name) ?? wait(`it has no attribute "${name}"`),
    checked: () => {
      const found = one(), el = found.closest("label")?.control ?? found;
      if (is(el, "[type=checkbox],[type=radio]")) return el.checked;
      if (el.hasAttribute("aria-checked")) return el.getAttribute("aria-checked") === "true";
      throw new Error(`${describe(el)} is not a checkbox or a radio button`);
    },
    focus: () => {
      const el = enabled();
      if (el.getRootNode().activeElement === el) return;
      el.focus();
      if (el.getRootNode().activeElement !== el) wait("it does not take the focus");
      if (typeof el.selectionStart === "number") el.setSelectionRange(el.value.length, el.value.length);
    },
    frame: () => {
      const el = one();
      if (!is(el, "iframe,frame")) throw new Error(`${describe(el)} is not a frame`);
      el.scrollIntoView({ block: "center", behavior: "instant" });
    },
  };

  if (operation === "element") {
    const { visible } = find(locator);
    const el = visible.length === 1 ? face(visible[0]) ?? null : null;
    // WebDriver refuses a click that an ancestor takes, as a stretched link does.
    const box = el?.getBoundingClientRect();
    const hit = box && document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    return hit && hit === el?.closest(INTERACTIVE) ? hit : el;
  }
  try {
    return { value: await operations[operation](argument) ?? null };
  } catch (thrown) {
    const { message } = /** @type {Error} */ (thrown);
    return thrown instanceof Pending ? { pending: message } : { error: message };
  }
}
