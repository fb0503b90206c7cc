// The view that parses a text, takes corrections, and saves the result.

import { N_BEST, button, choices, element, entry, filler, note, part, percent, picture, post, problem, roomIn, saveState, state } from "./common.js";

const SUFFIXES = { tree: "txt", json: "jsonl", supertags: "stagged", jigg: "xml", prolog: "pl", latex: "tex", tptp: "p" };

export async function showParses({ text }, signal, { formats }) {
  if (!text.trim()) return [problem("Type a sentence in the box, and press Enter.")];
  const { sentences } = await post("parse", { text }, signal);
  if (state.corrected?.text !== text) state.corrected = { text, sentences: {} };
  const { corrected } = state;
  const articles = sentences.map((sentence, index) =>
    entry(sentence.text, index === 0 || index in corrected.sentences, (body) => {
      const correction = corrected.sentences[index] ?? { supertags: {}, phrases: [], reading: 0 };
      return workbench(body, sentence.text, correction, () => {
        corrected.sentences[index] = correction;
        saveState();
      });
    }));
  const all = () => sentences.map(({ text }, index) => ({ text, ...corrected.sentences[index] }));
  return [...articles, download(formats, all)];
}

// Gives the function that draws one sentence under its corrections.
function workbench(body, text, correction, remember) {
  const fill = filler(body, (error) => problem(`${error.message} `, button("Undo my corrections", () => change(blank()))));
  const blank = () => ({ supertags: {}, phrases: [] });
  const change = (changes) => {
    Object.assign(correction, { reading: 0 }, changes);
    remember();
    draw();
  };
  const draw = () => fill(async (signal) => {
    const { supertags, phrases } = correction;
    const request = { sentences: [{ text, supertags, phrases }], nbest: N_BEST, different: true, pictures: true, width: roomIn(body) };
    const [best] = (await post("correct", request, signal)).sentences;
    if (!best.pictures) return [note("This sentence has over 250 words, which is too long to parse. Split it.")];
    const readings = [best, ...best.alternatives];
    const chosen = readings[correction.reading] ?? best;
    const isCorrected = Object.keys(supertags).length + phrases.length > 0;
    return [
      ...part("Words", "Choose a word to give it another category, or to mark a phrase that starts there. The parse follows.",
        ...wordPicker(chosen, best.candidates, correction, change),
        ...(isCorrected ? [button("Undo all corrections", () => change(blank()), { className: "small" })] : [])),
      ...(readings.length > 1 ? part("Readings", "Each has another tree. The figure is its share of the probability among these.",
        choices(readings, readings.indexOf(chosen), (_, rank) => `Parse ${rank + 1}`, (reading) => change({ reading }))) : []),
      ...showReading(chosen, isCorrected),
      inside(best),
    ];
  });
  return draw;
}

function wordPicker(parse, candidates, correction, change) {
  const forms = parse.words.map((word) => word.form);
  const menu = element("div", { className: "menu" });
  let phraseStart = null;

  const choose = (index) => {
    if (phraseStart !== null) {
      const span = [Math.min(phraseStart, index), Math.max(phraseStart, index) + 1];
      const crosses = ([start, end]) => (start < span[0] && span[0] < end && end < span[1]) || (span[0] < start && start < span[1] && span[1] < end);
      return change({ phrases: [...correction.phrases.filter((each) => !crosses(each) && `${each}` !== `${span}`), span] });
    }
    const fix = (category) => {
      words[index].focus();
      const { [index]: _, ...others } = correction.supertags;
      change({ supertags: category ? { ...others, [index]: category } : others });
    };
    const own = element("input", { ariaLabel: "Another category", placeholder: "another, such as PP/NP", size: 20 });
    onKey(own, "Enter", () => own.value.trim() && fix(own.value.trim()));
    const startPhrase = () => {
      phraseStart = index;
      menu.replaceChildren(note(`Now choose the last word of the phrase that starts at “${forms[index]}”. Escape cancels.`));
      words[index].focus();
    };
    menu.replaceChildren(
      note(`Categories for “${forms[index]}”, with the model's probability of each:`),
      ...candidates[index].map(([category, share]) => button(`${category} (${percent(share)})`, () => fix(category), { className: "category" })),
      own,
      ...(index in correction.supertags ? [button("Let the model choose", () => fix(undefined))] : []),
      button("Start a phrase here", startPhrase),
    );
    onKey(menu, "Escape", () => {
      menu.replaceChildren();
      words[index].focus();
    });
    menu.querySelector("button").focus();
  };

  const words = parse.words.map((word, index) => {
    const made = button(word.form, () => choose(index), { className: correction.supertags[index] ? "word fixed" : "word", name: `word ${index}` });
    made.append(element("small", {}, word.category));
    return made;
  });
  const row = element("div", { className: "words" }, ...words);
  onKey(row, "Escape", () => {
    phraseStart = null;
    menu.replaceChildren();
  });
  const phrases = correction.phrases.map((span) =>
    button(`Phrase: ${forms.slice(...span).join(" ")} ✕`, () => change({ phrases: correction.phrases.filter((each) => each !== span) }), { className: "small" }));
  return [row, menu, ...phrases];
}

function onKey(target, key, act) {
  target.onkeydown = (event) => {
    if (event.key !== key) return;
    event.preventDefault();
    act();
  };
}

function showReading({ complete, pictures, formula }, isCorrected) {
  const advice = isCorrected ? "No derivation fits your corrections, so these are fragments. Undo one." : "No derivation spans the sentence, so these are fragments.";
  return [
    ...(complete ? [] : [problem(advice)]),
    ...picture("Derivation", "Each line joins the phrases above it into the category below it. X/Y takes a Y on its right (>), and X\\Y one on its left (<). B is composition, and T type raising. A line that ends in … goes on below.", pictures.derivation),
    ...picture("Dependencies", "An arrow goes from a word to one of its arguments. The number is that argument's slot, counted from the innermost.", pictures.dependencies),
    ...picture("Universal Dependencies", "An arrow goes from a head to its dependent, and names their relation. The grey tag is the part of speech.", pictures.ud),
    ...(formula ? part("Formula", "∃ is “there is”, ∀ “for all”, ∧ “and”, ¬ “not” and → “if … then”. An x is a thing, an e an event and a p a proposition.",
      element("p", { className: "formula" }, formula)) : []),
  ];
}

function inside({ words, chunks, attention }) {
  const forms = words.map((word) => word.form);
  const chip = (...children) => element("span", { className: "chunk" }, ...children);
  const layers = attention.map((weights, layer) => element("div", {}, element("h4", {}, `Layer ${layer + 1}`), ...weights.map((row, index) => {
    const shares = row.map((weight, other) => [weight, other === index ? "itself" : forms[other]]).filter(([weight]) => weight >= 0.05);
    const listed = shares.sort((one, other) => other[0] - one[0]).map(([weight, form]) => `${form} ${percent(weight)}`);
    return element("span", { className: "weights" }, element("b", {}, forms[index]), ` ← ${listed.join(", ")}`);
  })));
  return element("details", { className: "inside" }, element("summary", {}, "Inside the model"),
    ...part("Chunks", "Each box is a run of words that often come together. The graph network links the words inside a chunk, and the ends of neighbouring chunks.",
      ...chunks.map((span) => chip(forms.slice(...span).join(" ")))),
    ...(layers.length ? part("Attention", "Before it is tagged, each word draws on the words that it is linked to. The figure is how much it takes from each.", ...layers) : []));
}

function download(formats, sentences) {
  const select = element("select", {}, ...formats.map((name) => new Option(name, name, false, name === "conllu")));
  const status = element("div");
  const save = () => filler(status)(async () => {
    const { document } = await post("export", { sentences: sentences(), format: select.value });
    const href = URL.createObjectURL(new Blob([document]));
    element("a", { href, download: `parses.${SUFFIXES[select.value] ?? select.value}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return [];
  });
  return element("article", {},
    element("div", { className: "actions" }, button("Download", save), element("label", {}, "Format ", select)),
    note("It has every sentence as you left it. To teach the model your corrections: ambitree train parser parses.conllu --from en -o my-parser"), status);
}
