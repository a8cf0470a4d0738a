// Changes the page in place, so that the chat, the scroll position and the focus stay.
import { ask, fill, offline, on, parse, the, toast, updates } from "./dom.js";

const retryAfter = 2000;

/** Ends whatever the page that is being replaced has under way. */
let current = new AbortController();
let shown = location.pathname + location.search;
let edited = false;

/** Whether replacing the page would lose something that was typed. */
export const hasEdits = () => edited;

/**
 * @param {string} url
 * @param {{quietly?: boolean}} options quietly adds no entry to the browser's history
 */
export async function show(url, { quietly = false } = {}) {
  // Outside a project nothing is kept in place, and a fetch would use up the toast.
  if (!document.querySelector("#tabs")) return location.assign(url);
  current.abort();
  const { signal } = (current = new AbortController());
  try {
    const response = await fetch(url, { signal });
    const next = parse(await response.text());
    if (!next.querySelector("#tabs")) return location.assign(response.url);
    const moved = new URL(response.url).pathname !== location.pathname;
    history[quietly || response.url === location.href ? "replaceState" : "pushState"](null, "", response.url);
    shown = location.pathname + location.search;
    swap(next);
    if (moved) scrollTo(0, 0);
  } catch {
    if (!signal.aborted) toast(offline);
  }
}

/** @param {Document} next */
function swap(next) {
  const focused = document.activeElement;
  const wasInside = the("main").contains(focused);
  const { scrollY } = window;
  document.title = next.title;
  for (const part of ["#tabs", "#project-name", "main"]) the(part).replaceChildren(...the(part, next).childNodes);
  if (next.querySelector(".toast")) toast(the(".toast", next).textContent ?? "");
  if (wasInside) refocus(focused);
  scrollTo(0, scrollY);
  edited = false;
  start();
}

/** @param {Element | null} before */
function refocus(before) {
  const twin = (before?.id && document.getElementById(before.id)) || the("main");
  // A search box may have gained letters while the page was on its way.
  if (before instanceof HTMLInputElement && before.type === "search" && twin instanceof HTMLInputElement) {
    twin.replaceWith(before);
    return before.focus({ preventScroll: true });
  }
  twin.focus({ preventScroll: true });
}

/** Starts what a freshly rendered page needs. */
export function start() {
  for (const slot of document.querySelectorAll("[data-load]:empty")) {
    ask(slot.getAttribute("data-load") ?? "")
      .then(async (response) => response.ok && fill(slot, await response.text()))
      .catch(() => {}); // the page is of use without it
  }
  const live = document.querySelector("[data-follow]");
  if (live) void follow(live, current.signal);
  for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
    if (tab instanceof HTMLElement) tab.parentElement?.scrollTo(tab.offsetLeft - innerWidth / 2, 0);
  }
}

/**
 * Shows a run's progress, and then its result.
 * @param {Element} live
 * @param {AbortSignal} signal
 */
async function follow(live, signal) {
  while (!signal.aborted) {
    try {
      const response = await ask(live.getAttribute("data-follow") ?? "", { signal });
      if (!response.ok) return show(location.href);
      for await (const update of updates(response)) {
        if (update.done) return show(location.href);
        fill(live, update.html ?? "");
      }
    } catch {
      if (!signal.aborted) toast("The connection was lost. Trying again…");
    }
    await new Promise((resolve) => setTimeout(resolve, retryAfter));
  }
}

on("input", "main form[method=post]", () => (edited = true));

on("click", "a[data-swap]", (link, event) => {
  if (event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  void show(link.getAttribute("href") ?? "");
});

addEventListener("popstate", () => shown !== location.pathname + location.search && location.reload());
