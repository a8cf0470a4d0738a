// A definition can be dropped anywhere on a page that takes one.
import { on, the } from "./dom.js";

on("change", ".drop", (zone, { target }) => {
  const file = target instanceof HTMLInputElement && target.files?.[0];
  the("[data-chosen]", zone).textContent = file ? file.name : "Drop a file here, or browse";
});

/**
 * The field that a drag would fill. The other file fields take their own drops.
 * @param {DragEvent} event
 */
function receiver(event) {
  const input = document.querySelector(".drop input");
  const elsewhere = event.target instanceof HTMLInputElement && event.target.type === "file" && event.target !== input;
  const wanted = input instanceof HTMLInputElement && input.form?.checkVisibility() && event.dataTransfer?.types.includes("Files");
  return wanted && !elsewhere ? input : null;
}

document.addEventListener("dragover", (event) => {
  if (document.body.classList.toggle("dragging", receiver(event) !== null)) event.preventDefault();
});

document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));

document.addEventListener("drop", (event) => {
  document.body.classList.remove("dragging");
  const input = receiver(event);
  if (!input?.form || !event.dataTransfer) return;
  event.preventDefault();
  the("[name=source][value=file]", input.form).click();
  input.files = event.dataTransfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});
