/* global document, matchMedia */
import { recall, remember } from "./address.js";

/**
 * Follows the system's theme until `button` is pressed.
 * @param {HTMLElement} button
 * @param {() => void} repaint for what styles do not reach
 */
export function offerThemes(button, repaint) {
  const [{ dataset }, system] = [document.documentElement, matchMedia("(prefers-color-scheme: dark)")];
  if (recall("theme")) dataset.theme = recall("theme");
  system.addEventListener("change", repaint);
  button.onclick = () => {
    const dark = dataset.theme ? dataset.theme === "dark" : system.matches;
    dataset.theme = dark ? "light" : "dark";
    remember({ theme: dataset.theme });
    repaint();
  };
}
