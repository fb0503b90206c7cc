// The views that test an inference, rewrite a text and realize trees.

import { N_BEST, choices, element, entry, filler, note, part, picture, post, problem, roomIn } from "./common.js";

export async function showInference({ premises, hypothesis, same_scene }, signal) {
  if (!hypothesis.trim()) return [problem("Type a hypothesis, which the premises may prove or refute.")];
  const answer = await post("entail", { premises: premises.split("\n").filter((line) => line.trim()), hypothesis, same_scene }, signal);
  const formulas = answer.explanation.split("\n").slice(1).map((line) => element("p", { className: "formula" }, line));
  return [element("article", {}, element("h2", { className: answer.label }, answer.label), element("p", {}, answer.proof.reason),
    ...part("Reason", "Each sentence as a formula, and any axioms about words that the proof needed. ∃ is “there is”, ∀ “for all”, ∧ “and”, ¬ “not” and → “if … then”.", ...formulas))];
}

export async function showRewrites({ text, replace, ...edits }, signal) {
  if (!text.trim()) return [problem("Type a sentence in the box, choose an edit, and press Enter.")];
  const pairs = replace.split(",").filter((pair) => pair.trim()).map((pair) => pair.split("=").map((lemma) => lemma.trim()));
  if (pairs.some((pair) => pair.length !== 2 || !pair.every(Boolean))) return [problem("Give each replacement as two lemmas, as in dog=owl, with commas between them.")];
  const chosen = Object.fromEntries(Object.entries(edits).filter(([, value]) => value));
  const { sentences } = await post("rewrite", { text, replace: Object.fromEntries(pairs), ...chosen }, signal);
  return sentences.map((each) => {
    const reasons = each.reasons.join("; ");
    const remark = each.changed ? `From: ${each.original}${reasons && ` (${reasons})`}` : `Left as it was: ${reasons || "no edit is chosen"}.`;
    return element("article", {}, element("h2", {}, each.text), note(remark));
  });
}

export async function showRealizations({ conllu, model }, signal) {
  const trees = conllu.split(/\n\s*\n/).filter((block) => /^\s*\d/m.test(block));
  if (!conllu.trim()) return [problem("Paste a tree in CoNLL-U: a row of ten columns for each word, with tabs between them.")];
  const { sentences } = await post("realize", { conllu, model }, signal);
  if (!sentences.length) return [problem("There are only comments here. Add a row of ten columns for each word.")];
  return sentences.map((sentence, index) => entry(sentence.text, index === 0, (body) => {
    const fill = filler(body);
    const draw = (rank = 0) => fill(async (signal) => {
      const request = { conllu: trees[index], model, nbest: N_BEST, pictures: true, width: roomIn(body) };
      const [best] = (await post("realize", request, signal)).sentences;
      if (!best.pictures) return [note("This tree has over 250 words, which is too many to draw.")];
      const orders = [best, ...best.alternatives];
      return [
        ...part("Orders", "The likeliest orders of these words. The figure is each one's share of the probability among these.", choices(orders, rank, (each) => each.text, draw)),
        ...picture("Weighted poset", "An arrow joins each word and its head, from the earlier to the later. Its number is how many words apart they stand, and the grey label is the word's relation.", orders[rank].pictures.poset),
      ];
    });
    return draw;
  }));
}

// An error that names a line also shows it, and selects it in the box.
export function explainLine(box, error) {
  const number = Number(error.message.match(/line (\d+)/)?.[1]);
  const lines = box.value.split("\n");
  if (!(number <= lines.length)) return problem(error.message);
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + lines[number - 1].length);
  box.scrollTop = (number - 3) * parseFloat(getComputedStyle(box).lineHeight);
  return problem(error.message.replace(/^Conllu, line/, "Line"), element("pre", {}, `${number}  ${lines[number - 1]}`));
}

export function numberLines(box, gutter) {
  const update = () => {
    gutter.textContent = box.value.split("\n").map((_, index) => index + 1).join("\n") + "\n\n";
    gutter.scrollTop = box.scrollTop;
  };
  box.addEventListener("input", update);
  box.addEventListener("scroll", () => (gutter.scrollTop = box.scrollTop));
  update();
}
