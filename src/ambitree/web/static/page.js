// Users' text enters the page only as text nodes, or inside SVG that the server has escaped.

const N_BEST = 5;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function part(title, ...children) {
  return [element("h3", {}, title), element("div", { className: "scrolls" }, ...children)];
}

function picture(title, svg) {
  return svg ? part(title, new DOMParser().parseFromString(svg, "image/svg+xml").documentElement) : [];
}

function press(buttons, pressed) {
  for (const button of buttons) button.setAttribute("aria-pressed", button === pressed);
}

// A button for the best result and for each alternative, above what `show` makes of the chosen one
function choices(best, name, show) {
  const shown = element("div");
  const buttons = [best, ...best.alternatives].map((result, rank) => {
    const onclick = () => {
      press(buttons, buttons[rank]);
      shown.replaceChildren(...show(result));
    };
    return element("button", { onclick }, `${name(result, rank)} (${result.score.toFixed(2)})`);
  });
  buttons[0].click();
  return [element("div", { className: "choices" }, ...buttons), shown];
}

function heatMap(words, weights, layer) {
  const cell = (weight, row, column) => {
    const made = element("td", { title: `${words[row]} ← ${words[column]}: ${weight}` });
    made.style.background = `rgb(29 92 150 / ${weight})`;
    return made;
  };
  const columns = words.map((word) => element("th", { scope: "col" }, word));
  const rows = weights.map((own, row) =>
    element("tr", {}, element("th", { scope: "row" }, words[row]), ...own.map((weight, column) => cell(weight, row, column))),
  );
  return element("table", {}, element("caption", {}, `Layer ${layer + 1}`), element("tr", {}, element("th"), ...columns), ...rows);
}

function showParse(parse) {
  const words = parse.words.map((word) => word.form);
  const chunks = parse.chunks.map((span) => element("span", { className: "chunk" }, words.slice(...span).join(" ")));
  const layers = parse.attention.map((weights, layer) => heatMap(words, weights, layer));
  return [
    ...choices(parse, (_, rank) => `Parse ${rank + 1}`, (each) => [
      ...picture(each.complete ? "Derivation" : "Fragments: no derivation spans the sentence", each.pictures.derivation),
      ...picture("Dependencies, from functor to argument, with their slots", each.pictures.dependencies),
    ]),
    ...picture("Universal Dependencies", parse.pictures.ud),
    ...part("N-gram chunks", ...chunks),
    ...(layers.length ? part("Attention of each row's word to its neighbours in the chunk graph", element("div", { className: "layers" }, ...layers)) : []),
  ];
}

function showRealization(best) {
  return choices(best, (each) => each.text, (each) => picture("Weighted poset", each.pictures.poset));
}

function connect(view, show) {
  const form = document.querySelector(`#${view} form`);
  const results = document.querySelector(`#${view} .results`);
  const submit = form.querySelector("button");
  const article = (sentence) =>
    element("article", {}, element("h2", {}, sentence.text),
      ...(sentence.pictures ? show(sentence) : [element("small", {}, "Not drawn: it is too long, or comes after too many others.")]));

  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      const body = JSON.stringify({ ...Object.fromEntries(new FormData(form)), nbest: N_BEST, pictures: true });
      const response = await fetch(`api/${view}`, { method: "POST", headers: { "Content-Type": "application/json" }, body });
      const answer = await response.json();
      if (!response.ok) throw new Error(answer.error);
      results.replaceChildren(...answer.sentences.map(article));
    } catch (error) {
      results.replaceChildren(element("p", { className: "error", role: "alert" }, error.message));
    } finally {
      submit.disabled = false;
    }
  };
  return form;
}

const parseForm = connect("parse", showParse);
const realizeForm = connect("realize", showRealization);
parseForm.elements.text.onkeydown = (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    parseForm.requestSubmit();
  }
};

const tabs = document.querySelectorAll("nav button");
for (const tab of tabs) {
  tab.onclick = () => {
    press(tabs, tab);
    for (const section of document.querySelectorAll("section")) section.hidden = section.id !== tab.dataset.view;
  };
}

const { realizers } = await (await fetch("api/models")).json();
realizeForm.elements.model.append(...realizers.map((name) => new Option(name)));
parseForm.requestSubmit();
realizeForm.requestSubmit();
