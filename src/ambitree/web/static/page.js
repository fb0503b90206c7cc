// Connects each form to its view, and keeps the address up to date.

import { filler, saveState, state } from "./common.js";
import { showParses } from "./parse.js";
import { explainLine, numberLines, showInference, showRealizations, showRewrites } from "./views.js";

const VIEWS = { parse: showParses, infer: showInference, rewrite: showRewrites, realize: showRealizations };

const offered = await fetch("api/models").then((response) => response.json()).catch(() => ({ realizers: ["en"], formats: [] }));
const trees = document.querySelector("#realize form").elements;
trees.model.append(...offered.realizers.map((name) => new Option(name)));

function connect(view) {
  const form = document.querySelector(`#${view} form`);
  const fields = [...form.elements].filter((field) => field.name);
  const property = (field) => (field.type === "checkbox" ? "checked" : "value");
  const explain = view === "realize" ? (error) => explainLine(trees.conllu, error) : undefined;
  const fill = filler(document.querySelector(`#${view} .results`), explain);
  const values = () => Object.fromEntries(fields.map((field) => [field.name, field[property(field)]]));
  const show = () => fill((signal) => VIEWS[view](values(), signal, offered));

  for (const field of fields) {
    field[property(field)] = state[view]?.[field.name] ?? field[property(field)];
    if (field.type === "checkbox" || field.tagName === "SELECT") field.onchange = () => form.requestSubmit();
    if (field.tagName !== "TEXTAREA" || view === "realize") continue;
    field.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    };
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    state[view] = values();
    if (state.corrected && state.corrected.text !== state.parse?.text && view === "parse") delete state.corrected;
    saveState();
    show();
  };
  return show;
}

const unshown = new Map(Object.keys(VIEWS).map((view) => [view, connect(view)]));
numberLines(trees.conllu, document.querySelector(".numbered pre"));

function open(view) {
  for (const tab of document.querySelectorAll("nav button")) tab.ariaPressed = tab.dataset.view === view;
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== view;
  unshown.get(view)?.();
  unshown.delete(view);
}

for (const tab of document.querySelectorAll("nav button")) {
  tab.onclick = () => {
    open((state.view = tab.dataset.view));
    saveState();
  };
}
onhashchange = () => location.reload(); // a link pasted into this very tab
open(Object.hasOwn(VIEWS, state.view) ? state.view : "parse");
