// Clustering runs behind the page. Ask again until it is done, and then show the result.
const { coloured } = await import(`./editor.js${new URL(import.meta.url).search}`);
const MOST_TRIES = 10;

for (let tries = 1; tries <= MOST_TRIES && document.querySelector("[data-merging]"); tries++) {
  await new Promise((resume) => setTimeout(resume, 1000 * tries));
  const html = await (await fetch(location.href)).text();
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("unexplained");
  if (fresh && !fresh.hasAttribute("data-merging")) {
    for (const code of fresh.querySelectorAll(".listing code")) {
      code.replaceChildren(coloured(code.textContent));
    }
    document.getElementById("unexplained").replaceWith(fresh);
  }
}
