// What is typed into any form outlasts a redraw, a reload or a fresh sign-in, until the site has
// saved it. A draft belongs to its tab, and holds only the fields that were changed.

const drafts = {
  all: () => Object.keys(sessionStorage).filter((name) => name.startsWith("draft ")),
  read: (name) => JSON.parse(sessionStorage.getItem(name)),
  write: (name, draft) => sessionStorage.setItem(name, JSON.stringify(draft)),
  drop: (name) => sessionStorage.removeItem(name),
};
const formsSeen = new WeakSet();
// Nobody needs telling that what they are typing has not been sent.
const typedOnThisPage = new Set();

const thisPage = () => location.pathname + location.search;
const viewer = () => document.querySelector("main").dataset.viewer;
const isOwn = (draft) => !draft.viewer || draft.viewer === viewer();
const keepsDraft = (form) => form?.matches("main form[method=post]:not(#consent, :has([type=password]))");
const formsHere = () => [...document.forms].filter(keepsDraft);
const controlsOf = (form) => [...form.querySelectorAll("input[name], select[name], textarea[name]")];
const named = (form, name) => controlsOf(form).filter((control) => control.name === name);
const isTicked = (control) => control.type === "checkbox" || control.type === "radio";

function draftName(form) {
  // A query in a form's own address says what it is about, such as which arranged game.
  const { pathname, search } = new URL(form.getAttribute("action") ?? location.pathname, location.href);
  return `draft ${pathname}${search} ${form.getAttribute("id") ?? form.querySelector("button[name]")?.name ?? ""}`;
}

function isChanged(control) {
  if (isTicked(control)) return control.checked !== control.defaultChecked;
  if (!control.options) return control.type !== "file" && control.value !== control.defaultValue;
  return control.selectedIndex !== Math.max(0, [...control.options].findIndex((it) => it.defaultSelected));
}

function inWords(control) {
  const label = control.labels?.[0]?.cloneNode(true);
  label?.querySelector("select")?.remove();
  const name = label?.textContent.trim() ?? "";
  return isTicked(control) ? name : `${name}: ${control.selectedOptions?.[0]?.text ?? control.value}`;
}

function remember(form) {
  const name = draftName(form);
  const earlier = drafts.read(name);
  const draft = earlier && isOwn(earlier) ? earlier : { key: newKey(), values: {} };
  const controls = controlsOf(form);
  const visible = controls.filter((control) => control.type !== "hidden");
  const typed = new Set(visible.filter((it) => isChanged(it) || it.name in draft.values).map((it) => it.name));
  const chosen = visible.filter((it) => typed.has(it.name) && (!isTicked(it) || it.checked));
  // Hidden fields say which version was typed over. On a sheet, each row has its own.
  const rowOf = (field) => field.replace(/[^-]*$/, "");
  const rows = new Set(["", ...[...typed].map(rowOf)]);
  const hidden = controls.filter(
    (it) => it.type === "hidden" && rows.has(rowOf(it.name)) && !["csrfmiddlewaretoken", "draft"].includes(it.name),
  );
  // A conflict that was shown, and then reloaded away, has to be asked about again.
  const versions = Object.entries(draft.hidden ?? {}).filter(([field]) => /(shown|revision)$/.test(field));
  const byName = (read) =>
    Object.fromEntries([...typed].map((field) => [field, chosen.filter((it) => it.name === field).map(read)]));
  drafts.write(name, {
    key: draft.key,
    viewer: viewer(),
    page: thisPage(),
    title: form.dataset.title,
    values: byName((control) => control.value),
    words: byName(inWords),
    hidden: Object.fromEntries([...hidden.map((it) => [it.name, it.value]), ...versions]),
  });
  sendKeyWith(form, draft.key);
}

function newKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((it) => it.toString(16).padStart(2, "0")).join("");
}

// By it the site knows a second sending, and says which draft it has saved.
function sendKeyWith(form, key) {
  const field = named(form, "draft")[0] ?? form.appendChild(document.createElement("input"));
  Object.assign(field, { type: "hidden", name: "draft", value: key });
}

function fill(form, draft) {
  for (const control of controlsOf(form)) {
    const values = draft.values[control.name];
    if (control.name in draft.hidden) control.value = draft.hidden[control.name];
    if (!values) continue;
    if (isTicked(control)) control.checked = values.includes(control.value);
    else if (!control.options || [...control.options].some((it) => it.value === values[0])) control.value = values[0];
    control.classList.toggle("unsent", isChanged(control));
    control.closest("details")?.setAttribute("open", "");
    if (control.checked) control.closest("[hidden]")?.removeAttribute("hidden");
  }
  form.closest("details")?.setAttribute("open", "");
  sendKeyWith(form, draft.key);
}

function noticeFrom(template, name = "") {
  const notice = document.getElementById(template).content.firstElementChild.cloneNode(true);
  const discard = notice.querySelector("[data-discard]");
  if (discard) discard.dataset.draft = name;
  return notice;
}

function sayUnsent(form) {
  form.querySelector(".draft-notice")?.remove();
  const button = [...form.querySelectorAll("[type=submit]")].at(-1);
  (button.closest("form > .actions") ?? button).before(noticeFrom("draft-unsent"));
}

function restore(form, name, draft) {
  const asDrawn = controlsOf(form).filter((it) => it.type === "hidden").map((it) => [it, it.value]);
  fill(form, draft);
  if (form.matches("[data-redraws]")) {
    // Its choices depend on each other, so the site draws it afresh around them.
    const sent = new FormData(form);
    const values = Object.fromEntries([...sent.keys()].map((field) => [field, sent.getAll(field)]));
    const target = `#${form.getAttribute("id")}`;
    const options = { target, select: target, swap: "outerHTML", values: { ...values, ...draft.values, refresh: 1 } };
    form.classList.add("restoring");
    htmx.ajax("POST", form.getAttribute("action") ?? location.pathname, options).catch(() => {});
  } else if (!controlsOf(form).some(isChanged) && Object.keys(draft.values).every((it) => named(form, it).length)) {
    // It did get through, and only the answer was lost.
    for (const [field, value] of asDrawn) field.value = value;
    named(form, "draft")[0].remove();
    return drafts.drop(name);
  } else {
    for (const search of form.querySelectorAll(".picker > input")) if (search.value) htmx.trigger(search, "input");
  }
  announce(form, name, draft);
}

function announce(form, name, draft) {
  if (draft.isSent) sayUnsent(form);
  else if (!typedOnThisPage.has(name)) form.prepend(noticeFrom("draft-restored", name));
}

// A round may end, or a deadline pass, under a half-filled form.
function showHomeless() {
  const cards = drafts.all().flatMap((name) => {
    const draft = drafts.read(name);
    if (draft.page !== thisPage() || !isOwn(draft)) return [];
    const form = formsHere().find((it) => draftName(it) === name);
    const isHomeless = (field) => !form || !(form.matches("[data-redraws], :has(.picker)") || named(form, field).length);
    const lines = Object.keys(draft.words).filter(isHomeless).flatMap((field) => draft.words[field]);
    if (!lines.length) return [];
    const card = noticeFrom("draft-homeless", name);
    card.querySelector("pre").textContent = [draft.title ?? [], lines].flat().join("\n");
    return [card];
  });
  document.getElementById("homeless-drafts").replaceChildren(...cards);
}

function takeUpDrafts() {
  const main = document.querySelector("main[data-viewer]");
  if (!main) return;
  const saved = document.cookie.match(/\bsaved_draft=(\w+)/)?.[1];
  const isAnswer = main.hasAttribute("data-answers-a-form");
  const isQuestion = Boolean(document.getElementById("consent"));
  main.removeAttribute("data-answers-a-form");

  for (const name of drafts.all()) {
    const draft = drafts.read(name);
    const form = formsHere().find((it) => draftName(it) === name);
    const wasAnswered = isAnswer && draft.isSent && new URL(draft.page, location.href).pathname === location.pathname;
    if (draft.key === saved || (wasAnswered && !form && !isQuestion && !main.querySelector(".refusal"))) {
      drafts.drop(name);
    } else if (isAnswer && draft.isSent && form) {
      // The site has drawn it again itself, with what was typed and what is wrong.
      remember(form);
      typedOnThisPage.add(name);
    } else if (isQuestion) {
      drafts.write(name, { ...draft, isSent: false });
    } else if (form && isOwn(draft) && !formsSeen.has(form)) {
      restore(form, name, draft);
    }
  }
  for (const form of formsHere()) formsSeen.add(form);
  if (!isQuestion) showHomeless();
}

// A form that redrew itself, as for another game system, goes on with the same draft.
function carryOver(old) {
  const form = document.getElementById(old.getAttribute("id"));
  const name = form && draftName(form);
  const draft = form && drafts.read(name);
  if (!draft) return;
  formsSeen.add(form);
  if (!old.matches(".restoring")) return remember(form);
  fill(form, draft);
  announce(form, name, draft);
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!keepsDraft(form)) return;
  typedOnThisPage.add(draftName(form));
  remember(form);
});

document.addEventListener(
  "submit",
  ({ target: form }) => {
    if (form.matches("[data-signs-out]")) drafts.all().forEach(drafts.drop);
    if (!keepsDraft(form) || !named(form, "draft").length) return;
    remember(form);
    drafts.write(draftName(form), { ...drafts.read(draftName(form)), isSent: true });
  },
  { capture: true },
);

// A step that goes by what is stored, such as pairing a round, waits for the form that it names.
document.addEventListener("click", (event) => {
  const step = event.target.closest("[data-after-saving]");
  const form = step && document.getElementById(step.dataset.afterSaving);
  if (!form || !drafts.read(draftName(form))) return;
  if (!controlsOf(form).some(isChanged) && !document.querySelector(".refusal")) return;
  event.preventDefault();
  for (const control of controlsOf(form)) control.classList.toggle("unsent", isChanged(control));
  form.querySelector(".draft-notice")?.remove();
  form.append(noticeFrom("draft-first", draftName(form)));
  form.lastElementChild.scrollIntoView({ block: "nearest" });
});

document.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-discard], form a.quiet");
  if (!control) return;
  const form = document.getElementById(control.dataset.discard) ?? control.closest("form");
  drafts.drop(control.dataset.draft || draftName(form));
  document.dispatchEvent(new Event("draft-discarded"));
  if (control.type === "button") location.replace(thisPage());
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt.matches("form[hx-boost]") && !detail.successful) sayUnsent(detail.elt);
});
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.matches("form[data-redraws]")) carryOver(detail.target);
  takeUpDrafts();
});
document.addEventListener("DOMContentLoaded", takeUpDrafts);
