// What the other modules share: events, parts of pages, and streams.

/**
 * Listens for an event on every match of a selector, present or to come.
 * @template {keyof DocumentEventMap} T
 * @param {T} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[T]) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement) handle(element, event);
  });
}

/**
 * Finds an element that the server always renders.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function the(selector, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/**
 * Parses HTML that this server rendered. Nothing else is ever parsed as HTML.
 * @param {string} html
 */
export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/**
 * @param {Element} element
 * @param {string} html
 */
export function fill(element, html) {
  element.replaceChildren(...parse(html).body.childNodes);
}

/** @param {string} text */
export function toast(text) {
  the("#toasts").replaceChildren(Object.assign(document.createElement("p"), { className: "toast", textContent: text }));
}

export const offline = "The server did not answer. Check that Assay is still running, then try again.";

/**
 * Asks for a part of a page, or for a form's outcome.
 * @param {string} url
 * @param {RequestInit} options
 */
export async function ask(url, options = {}) {
  const response = await fetch(url, { ...options, headers: { "Assay-Part": "yes" } });
  if (response.status === 401 || response.redirected) {
    location.reload(); // the session has ended, and this leads to the sign-in page
    throw new Error("Signed out.");
  }
  return response;
}

/**
 * One line of a stream, as visit.go writes it.
 * @typedef {{html?: string, show?: string, cancel?: string, done?: boolean}} Update
 */

/**
 * @param {Response} response
 * @returns {AsyncGenerator<Update>}
 */
export async function* updates(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}
