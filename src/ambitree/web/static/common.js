// What all views share. Users' text enters the page only as text nodes, or inside SVG that the server has escaped.

export const N_BEST = 5;

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, label);
}

export function note(text) {
  return element("p", { className: "note" }, text);
}

export function problem(message, ...more) {
  return element("div", { className: "error", role: "alert" }, message, ...more);
}

// A heading, a sentence that says how to read it, and the thing itself
export function part(title, key, ...children) {
  return [element("h3", {}, title), note(key), ...children];
}

export function picture(title, key, svg) {
  return svg ? part(title, key, new DOMParser().parseFromString(svg, "image/svg+xml").documentElement) : [];
}

// The pixels that a picture has inside an article
export function roomIn(container) {
  const style = getComputedStyle(container);
  return Math.max(200, Math.floor(container.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight)));
}

// A button for each result, with its share of their probability
export function choices(results, chosen, name, choose) {
  const weights = results.map((each) => Math.exp(each.score - results[0].score));
  const total = weights.reduce((sum, weight) => sum + weight);
  const buttons = results.map((each, rank) =>
    button(`${name(each, rank)} (${percent(weights[rank] / total)})`, () => choose(rank), { ariaPressed: rank === chosen, name: `choice ${rank}` }));
  return element("div", { className: "choices" }, ...buttons);
}

export function percent(share) {
  return share < 0.005 ? "under 1%" : `${Math.round(100 * share)}%`;
}

export async function post(route, body, signal) {
  let response;
  try {
    response = await fetch(`api/${route}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Error("The server does not answer. Start it again with “ambitree serve”, and then try once more.");
  }
  const answer = await response.json().catch(() => ({ error: `The server failed, with the status ${response.status}. Try again.` }));
  if (answer.error) throw new Error(answer.error[0].toUpperCase() + answer.error.slice(1));
  return answer;
}

// Runs `make` to fill the container. A new run stops the last, so that an old answer never replaces a newer one.
export function filler(container, explain = (error) => problem(error.message)) {
  let last = new AbortController();
  return async (make) => {
    last.abort();
    const { signal } = (last = new AbortController());
    container.ariaBusy = true;
    const made = await make(signal).catch((error) => (signal.aborted ? [] : [explain(error)]));
    if (signal.aborted) return;
    const focused = container.contains(document.activeElement) && document.activeElement.name;
    container.replaceChildren(...made);
    container.ariaBusy = false;
    [...container.querySelectorAll("button")].find((each) => focused && each.name === focused)?.focus();
  };
}

// A sentence whose details are fetched when it is first opened
export function entry(title, isOpen, start) {
  const body = element("div", { className: "body" });
  const details = element("details", { open: isOpen }, element("summary", {}, element("h2", {}, title)), body);
  let redraw, room;
  const fit = () => {
    if (!details.open || !body.clientWidth || Math.abs(roomIn(body) - room) < 30) return;
    room = roomIn(body);
    (redraw ??= start(body))();
  };
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(body);
  details.ontoggle = fit;
  return element("article", {}, details);
}

// All that a reload or a shared link must bring back lives in the address.
export const state = readState();

function readState() {
  try {
    return { ...JSON.parse(decodeURIComponent(location.hash.slice(1))) };
  } catch {
    return {};
  }
}

export function saveState() {
  history.replaceState(null, "", `#${encodeURIComponent(JSON.stringify(state))}`);
}
