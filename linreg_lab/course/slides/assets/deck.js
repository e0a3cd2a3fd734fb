// Fits every slide and brings its explorer to life, then hands over to reveal.js.

import { leave, mount } from "explorers";
import { fit } from "fit";
import Notes from "notes";
import Reveal from "reveal";

const sheets = [...document.querySelectorAll(".sheet")];

// A quotation that opens on a bold word or two, such as "Predict.", has them as its label.
for (const word of document.querySelectorAll(".quote p:first-child > strong:first-child")) {
  if (!word.previousSibling && word.nextSibling && /^(\S+ ){0,2}\S+[.:]$/.test(word.textContent)) {
    word.classList.add("label");
    word.textContent = word.textContent.slice(0, -1);
  }
}

// Nothing can be measured before the typeface and the pictures are in.
await Promise.allSettled([
  ...[...document.fonts].map((face) => face.load()),
  ...[...document.querySelectorAll(".sheet img")].map((image) => image.complete || image.decode()),
]);
sheets.forEach(fit);
await Promise.all(sheets.map(mount));
document.documentElement.classList.remove("measuring");

const deck = (window.Reveal = Reveal);
deck.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  minScale: 0.05,
  maxScale: 10,
  center: false,
  controls: false,
  hash: true,
  navigationMode: "linear",
  scrollActivationWidth: null,
  transition: "none",
  plugins: [Notes],
});
deck.on("slidechanged", ({ previousSlide }) => previousSlide && leave(previousSlide));
deck.addKeyBinding({ keyCode: 13, key: "Enter", description: "Play or pause the explorer" }, () =>
  deck.getCurrentSlide().querySelector(".ll-play")?.click());
