// Colour students' code here, so that the server never has to parse it.
const { coloured } = await import(`./editor.js${new URL(import.meta.url).search}`);

for (const code of document.querySelectorAll(".listing code")) {
  code.replaceChildren(coloured(code.textContent));
}
