// The exercise page: keep a draft, send the form without a reload, and fetch results as they come.

// With this file's version, so that an upgrade never pairs it with a cached editor.
const { Editor } = await import(`./editor.js${new URL(import.meta.url).search}`);

// The server holds a question for this long, unless it is too busy: then the page waits instead.
const ASK_EVERY_MS = 5000;
const byId = (id) => document.getElementById(id);
const form = byId("work");
const code = byId("code");
const file = byId("file");
const draftKey = `draft/${form.dataset.draft}`;
let sending = false;
let latest = 0; // counts requests, so that an old result never replaces a newer one

// A browser may refuse storage. The page then says that no draft is kept.
function withDrafts(use) {
  try {
    return use(localStorage);
  } catch {
    byId("draft-state").textContent = "This browser is not keeping a draft";
    return null;
  }
}

function saveDraft() {
  withDrafts((drafts) => {
    drafts.setItem(draftKey, code.value);
    byId("draft-state").textContent = "Draft saved in this browser";
  });
}

function dropDraft() {
  withDrafts((drafts) => drafts.removeItem(draftKey));
  byId("draft-state").textContent = "";
}

function showTrouble(message, signedOut = false) {
  const trouble = byId("trouble");
  trouble.textContent = message;
  if (signedOut) {
    const link = { href: form.dataset.signIn, textContent: "Sign in" };
    trouble.append(" Your code is saved. ", Object.assign(document.createElement("a"), link));
  }
  trouble.hidden = false;
  trouble.scrollIntoView({ block: "nearest" });
}

// The server's reply, or null once the trouble has been shown.
async function ask(url, options = {}) {
  try {
    const response = await fetch(url, { ...options, headers: { Accept: "application/json" } });
    const reply = await response.json();
    if (response.ok) return reply;
    showTrouble(reply.error, response.status === 401);
  } catch {
    showTrouble("The server did not answer. Your code is still here; try again in a moment.");
  }
  return null;
}

function post(action) {
  const body = new FormData(form);
  body.set("action", action);
  byId("trouble").hidden = true;
  return ask(location.pathname, { method: "POST", body });
}

function swapIn(html) {
  const parts = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const part of [...parts.content.children]) byId(part.id).replaceWith(part);
  const gist = byId("outcome").querySelectorAll(".notice, .result-head, .result-diagnoses");
  byId("announcer").textContent = [...gist].map((each) => each.textContent).join(" ");
}

async function follow(url) {
  const mine = latest;
  while (url) {
    const interval = new Promise((resume) => setTimeout(resume, ASK_EVERY_MS));
    const reply = await ask(url);
    if (!reply || mine !== latest) return;
    if (reply.next === url) {
      await interval;
    } else {
      swapIn(reply.html);
    }
    url = reply.next;
  }
}

function setSending(state) {
  sending = state;
  byId("outcome").ariaBusy = state;
  for (const button of form.querySelectorAll("[name=action]")) button.ariaDisabled = state;
}

async function send(action) {
  if (sending) return;
  setSending(true);
  const sent = file.files.length ? null : code.value;
  const reply = await post(action);
  setSending(false);
  if (!reply) return;
  latest += 1;
  history.replaceState(null, "", location.pathname);
  if (action === "submit") {
    if (sent === code.value) dropDraft();
    file.value = "";
  }
  swapIn(reply.html);
  byId("outcome").querySelector(".result-head, .notice")?.scrollIntoView({ block: "nearest" });
  follow(reply.next);
}

// A single source opens in the editor. Several stay attached, and are sent in place of its text.
async function openFile() {
  if (!file.files.length) return;
  const limit = Number(form.dataset.maxBytes);
  const tooLarge = file.files[0].size > limit;
  if (tooLarge) showTrouble(`The file is too large: the limit is ${limit >> 20} MB.`);
  const reply = tooLarge ? null : await post("read");
  const sources = Object.values(reply?.sources ?? {});
  if (sources.length > 1) {
    byId("draft-state").textContent = `${sources.length} files will be sent in place of this text`;
    return;
  }
  file.value = "";
  if (sources.length) editor.replace(sources[0]);
}

const draft = withDrafts((drafts) => drafts.getItem(draftKey));
if (draft !== null && !new URLSearchParams(location.search).has("submission")) {
  code.value = draft;
  byId("draft-state").textContent = "Draft restored";
}
const editor = new Editor(code);

code.addEventListener("input", saveDraft);
file.addEventListener("change", openFile);
byId("reset").addEventListener("click", () => editor.replace(form.dataset.starter));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.submitter.value);
});
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    send(event.shiftKey ? "submit" : "run");
  }
});
document.documentElement.classList.add("scripted");
follow(byId("outcome").dataset.next);
