// The page works without these modules. They add live progress, drag and drop, copying and the chat's stream.
import { scrollToLatest } from "./chat.js";
import { on, the, toast } from "./dom.js";
import { start } from "./page.js";
import "./upload.js";

const year = 365 * 24 * 60 * 60;

on("click", "[data-theme-switch]", () => {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  document.cookie = `assay_theme=${root.dataset.theme}; path=/; max-age=${year}; samesite=lax`;
});

on("click", "[data-copy]", async (button) => {
  const text = button.dataset.copy ?? "";
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  } catch {
    // Over plain HTTP, only localhost may use the clipboard.
    prompt("Copy this:", text);
  }
});

// A menu closes on a click anywhere but on its button, and on Escape.
on("click", "html", (_, { target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!(target instanceof Node && the("summary", menu).contains(target))) menu.removeAttribute("open");
  }
});

on("keydown", ".menu[open]", (menu, { key }) => {
  if (key !== "Escape") return;
  menu.removeAttribute("open");
  the("summary", menu).focus();
});

start();
scrollToLatest();
