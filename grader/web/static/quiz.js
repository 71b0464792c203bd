// An attempt's page. Each answer is held in this browser until the server has taken it, and carries
// the time at which it was given, so that the order in which saves arrive does not matter.

// With this file's version, so that an upgrade never pairs it with a cached clock.
const { Clock } = await import(`./quiz-clock.js${new URL(import.meta.url).search}`);

const TYPING_PAUSE_MS = 400;
const RETRY_MS = 2000;
const GIVE_UP_MS = 8000;
const HEARTBEAT_MS = 60000; // learns of extra time, or an expired sign-in, before it matters
const byId = (id) => document.getElementById(id);
const form = byId("attempt");
const draftKey = `quiz/${form.dataset.draft}`;
const clock = new Clock(Number(form.dataset.now), Number(form.dataset.ends) || null, timeUp);
const unsaved = new Map(); // a question's id -> { response, given }
let unreadable = {};
let nextSave;
let requests = 0;
let lastTimeUp = 0;
let warned = false;
let leaving = false;

const cards = () => [...form.querySelectorAll("[data-question]")];
const controlsOf = (card) => [...card.querySelectorAll("[name^='answer.']")];
const isChoice = (control) => ["radio", "checkbox"].includes(control.type);

function responseOf(card) {
  const sent = controlsOf(card).filter((each) => !isChoice(each) || each.checked);
  return sent.some((each) => each.value) ? sent.map((each) => each.value) : [];
}

function fillIn(card, response) {
  controlsOf(card).forEach((control, place) => {
    if (isChoice(control)) control.checked = response.includes(control.value);
    else control.value = response[place] ?? "";
  });
}

// A browser may refuse storage. Unsaved answers then last only as long as the page.
function withDraft(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function keepDraft() {
  const draft = JSON.stringify([...unsaved]);
  withDraft((store) => (unsaved.size ? store.setItem(draftKey, draft) : store.removeItem(draftKey)));
}

function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function markOnMap(id, tone, words) {
  Object.assign(byId(`to-${id}`), { className: `is-${tone}`, title: words });
}

// A half-typed number or a half-made order is not complained of until the student moves on.
function showState(insist = false) {
  for (const card of cards()) {
    const id = card.dataset.question;
    const why = byId(`why-${id}`);
    const message = unreadable[id] ?? "";
    if (!unsaved.has(id) && (insist || !message || !card.contains(document.activeElement))) {
      say(why, message);
    }
    for (const control of controlsOf(card)) control.ariaInvalid = Boolean(why.textContent);
    if (why.textContent) markOnMap(id, "bad", "Could not be read");
    else if (responseOf(card).length) markOnMap(id, "info", "Answered");
    else markOnMap(id, "idle", "Not answered");
  }
}

function note(card) {
  const given = Math.max(clock.now, Number(card.dataset.given) + 1);
  card.dataset.given = given;
  unsaved.set(card.dataset.question, { response: responseOf(card), given });
  keepDraft();
  say(byId("save-state"), "Saving…");
}

function saveIn(delay) {
  clearTimeout(nextSave);
  nextSave = setTimeout(send, delay);
}

function post(fields, answers) {
  const body = new URLSearchParams({ ...fields, csrf_token: form.elements.csrf_token.value });
  for (const [id, { response, given }] of answers) {
    body.set(`given.${id}`, given);
    for (const value of response) body.append(`answer.${id}`, value);
  }
  const headers = { Accept: "application/json" };
  const signal = AbortSignal.timeout(GIVE_UP_MS);
  return fetch(location.pathname, { method: "POST", body, headers, signal, keepalive: true });
}

// Signing in again, in another tab, changes the token that a form must carry.
async function renewToken() {
  const html = await (await fetch(location.pathname)).text();
  form.elements.csrf_token.value = html.match(/name="csrf_token" value="(.*?)"/)[1];
}

// Sends what is unsaved. Gives the server's reply, or null once the trouble has been shown.
async function send(fields = {}) {
  if (leaving) return null;
  clearTimeout(nextSave);
  const sent = new Map(unsaved);
  const mine = ++requests;
  let response, reply;
  try {
    response = await post(fields, sent);
    if (response.status === 400) {
      await renewToken();
      response = await post(fields, sent);
    }
    if (response.ok) reply = await response.json();
  } catch {
    // No reply, which is dealt with below.
  }
  if (!reply) {
    if (mine === requests) showTrouble(response?.status);
    return null;
  }
  for (const [id, answer] of sent) if (unsaved.get(id) === answer) unsaved.delete(id);
  keepDraft();
  if (reply.over && !fields.check) leave();
  else if (mine === requests) showSaved(reply);
  return reply;
}

function showSaved(reply) {
  clock.set(reply.now, reply.ends);
  unreadable = reply.unreadable;
  showState();
  say(byId("trouble"), "");
  byId("sign-in").hidden = true;
  if (unsaved.size) return;
  say(byId("save-state"), "All answers saved");
  if (!reply.over) saveIn(HEARTBEAT_MS);
}

function showTrouble(status) {
  const causes = { 401: "You are signed out.", 404: "This attempt is no longer open to you." };
  const kept = "Your answers are kept in this browser, and are sent as soon as they can be.";
  say(byId("trouble"), `${causes[status] ?? "The server cannot be reached."} ${kept}`);
  byId("sign-in").hidden = status !== 401;
  if (unsaved.size) say(byId("save-state"), "Not saved yet");
  saveIn(RETRY_MS);
}

function leave() {
  leaving = true;
  withDraft((store) => store.removeItem(draftKey));
  location.replace(location.pathname);
}

function timeUp() {
  if (Date.now() - lastTimeUp < 1000) return;
  lastTimeUp = Date.now();
  say(byId("announcer"), "Time is up.");
  send({ action: "time-up" });
}

function pointAtUnreadable(id) {
  showState(true);
  controlsOf(byId(`q-${id}`))[0].focus();
}

async function check(id) {
  const reply = await send({ check: id });
  if (!reply) return;
  if (!reply.html) return reply.over ? leave() : pointAtUnreadable(id);
  byId(`q-${id}`).outerHTML = reply.html;
  const card = byId(`q-${id}`);
  markOnMap(id, card.dataset.tone, card.querySelector(".badge").textContent);
  card.focus({ preventScroll: true });
  if (reply.over) form.querySelector("[value=hand-in]").textContent = "See your score";
}

async function handIn() {
  const blank = cards().filter((card) => !responseOf(card).length).length;
  if (blank && !warned && !form.elements.check) {
    warned = true;
    const count = blank > 1 ? `${blank} questions have` : "1 question has";
    const warning = `${count} no answer. Press again to hand in all the same.`;
    Object.assign(byId("tally"), { className: "why", textContent: warning });
    return say(byId("announcer"), warning);
  }
  const reply = await send({ action: "hand-in" });
  if (!reply || reply.over) return;
  say(byId("trouble"), "Not handed in: an answer cannot be read. Correct it or clear it.");
  const first = cards().find((card) => card.dataset.question in reply.unreadable);
  pointAtUnreadable(first.dataset.question);
}

form.addEventListener("input", ({ target }) => {
  note(target.closest("[data-question]"));
  saveIn(target.type === "text" ? TYPING_PAUSE_MS : 0);
});
// The second half of a double click must not pass for a confirmation.
form.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.matches("button")) event.preventDefault();
});
// Left to itself, a browser might pass over the hidden Save button and press Hand in.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  form.requestSubmit(form.querySelector("button[value=save]"));
});
form.addEventListener("focusin", () => showState());
form.addEventListener("submit", async (event) => {
  const { name, value } = event.submitter;
  if (value === "new-variant") return;
  event.preventDefault();
  const card = document.activeElement.closest("[data-question]");
  if (name === "check") check(value);
  else if (value === "hand-in") handIn();
  else if (card && form.elements.check) check(card.dataset.question);
  else if (await send()) showState(true);
});
addEventListener("online", () => send());
addEventListener("pagehide", () => unsaved.size && send());
document.addEventListener("visibilitychange", () => (unsaved.size || !document.hidden) && send());

// Take up what an earlier visit could not save, and what was typed before this script had loaded.
const draft = new Map(withDraft((store) => JSON.parse(store.getItem(draftKey))));
for (const card of cards()) {
  const id = card.dataset.question;
  const shown = JSON.stringify(JSON.parse(form.elements[`shown.${id}`].value));
  const message = byId(`why-${id}`).textContent;
  if (message) unreadable[id] = message;
  if (draft.get(id)?.given > Number(card.dataset.given)) {
    fillIn(card, draft.get(id).response);
    card.dataset.given = draft.get(id).given;
    unsaved.set(id, draft.get(id));
  } else if (JSON.stringify(responseOf(card)) !== shown) {
    note(card);
  }
}
document.documentElement.classList.add("scripted");
saveIn(0); // also sets the clock right, which has lost the time that the page took to load
