import { byId, make } from "../../explain/report/page/dom.js";
import { call } from "./api.js";

/** @typedef {{name: string, kind: string, about?: string, hosts?: string[]}} Card */

/**
 * Offers the project's scenarios and the built-in ones.
 * @param {string} current
 * @param {string} folder where a new file goes
 * @param {(argument: string) => void} open
 */
export async function showGallery(current, folder, open) {
  const [dialog, filter] = [byId("gallery"), byId("gallery-filter")];
  filter.value = "";
  byId("gallery-close").onclick = () => dialog.close();
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  dialog.showModal();

  const { own, builtIn } = await call("/gallery");
  /** @param {Card} card */
  const button = ({ name, kind, about = "", hosts = [] }) => {
    const onclick = () => {
      dialog.close();
      open(name);
    };
    const tags = make("span", { className: "facts" }, ...[kind, ...hosts].map((tag) => make("span", {}, tag)));
    const properties = { type: "button", className: "card", ariaCurrent: String(name === current), onclick };
    return make("button", properties, make("b", {}, name), make("span", { className: "muted" }, about), tags);
  };
  const fresh = [["untitled.js", "JavaScript"], ["untitled.rhai", "Rhai"]]
    .map(([name, kind]) => ({ name: folder + name, kind, about: "A new scenario. It is a file only once you save it." }))
    .filter((card) => own.every(({ name }) => name !== card.name));
  const draw = () => {
    const fits = (card) => Object.values(card).join(" ").toLowerCase().includes(filter.value.trim().toLowerCase());
    const shelves = [["Yours", [...own, ...fresh]], ["Built in", builtIn]].map(([title, cards]) => [title, cards.filter(fits)]);
    const shown = shelves.flatMap(([title, cards]) => (cards.length > 0 ? [make("h3", {}, title), ...cards.map(button)] : []));
    byId("cards").replaceChildren(...(shown.length > 0 ? shown : [make("p", { className: "muted" }, "Nothing matches.")]));
  };
  filter.oninput = draw;
  filter.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    byId("cards").querySelector("button")?.click();
  };
  draw();
}
