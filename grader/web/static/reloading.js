// Fetch the part of the page that waits for the queue, and reload once it has gone.
const PAUSE_MS = 1000;

for (let part = document.getElementById("waiting"); part; ) {
  await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) continue;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("waiting");
  if (fresh) part.replaceWith(fresh);
  else location.reload();
  part = fresh;
}
