"use strict";
// While a job runs, show its steps. When it ends, this page's address with the job's id gives its result.
async function follow(box) {
  for (;;) {
    const answer = await fetch(`/progress?job=${box.dataset.job}`).catch(() => null);
    if (!answer) {
      box.textContent = box.shown = "The server does not answer. Still trying…";
      await new Promise((resolve) => setTimeout(resolve, 2000));
    } else if (answer.status === 200) {
      const steps = await answer.text();
      if (steps !== box.shown) box.innerHTML = box.shown = steps;
    } else {
      const address = new URL(location);
      address.searchParams.set("job", box.dataset.job);
      history.replaceState(null, "", address);
      return location.reload();
    }
  }
}
document.querySelectorAll("[data-job]").forEach(follow);

// A report is made anew when its page is reloaded.
if (document.querySelector("[data-report]") && !document.querySelector("[data-job]")) {
  const address = new URL(location);
  address.searchParams.delete("job");
  history.replaceState(null, "", address);
}
// A reload would keep the place that the page had while it was shorter.
if (location.hash === "#outcome") {
  history.scrollRestoration = "manual";
  document.getElementById("outcome")?.scrollIntoView();
}

document.addEventListener("submit", ({ target }) => target.setAttribute("aria-busy", "true"));
addEventListener("pageshow", () => document.querySelectorAll("form").forEach((form) => form.removeAttribute("aria-busy")));

// A node of a plan's drawing selects its line in the plan's text.
document.querySelector(".plan")?.addEventListener("click", (event) => {
  const name = event.target.closest("[data-node]")?.dataset.node;
  const text = document.querySelector("textarea[name=plan]");
  const line = name && new RegExp(`^ +${name}:.*`, "m").exec(text.value);
  if (!line) return;
  event.preventDefault();
  text.focus();
  text.setSelectionRange(line.index + line[0].search(/\S/), line.index + line[0].length);
  text.scrollTop = (text.scrollHeight * text.value.slice(0, line.index).split("\n").length) / text.value.split("\n").length - 100;
});

// Rules and tripwires are tried while they are typed, one request at a time.
for (const text of document.querySelectorAll("[data-try]")) {
  const box = text.closest("label").nextElementSibling;
  let timer, tried = "", turn = Promise.resolve();
  const tryIt = async () => {
    if (text.value === tried) return;
    tried = text.value;
    box.setAttribute("aria-busy", "true");
    const answer = await fetch(text.dataset.try, { method: "POST", body: new URLSearchParams({ text: tried }) }).catch(() => null);
    if (answer?.ok) box.innerHTML = await answer.text();
    else box.textContent = "It could not be tried just now.";
    box.removeAttribute("aria-busy");
  };
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => (turn = turn.then(tryIt)), 500);
  };
  text.addEventListener("input", soon);
  text.addEventListener("focus", soon);
}

// The topic is made here, so that the server never sends a secret to a page.
for (const topic of document.querySelectorAll("[name=topic]")) {
  topic.value = "tickerbrief-" + [...crypto.getRandomValues(new Uint8Array(10))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

for (const button of document.querySelectorAll("[data-own-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone, field = button.form.timezone;
  button.textContent = `Use ${zone}`;
  button.hidden = zone === field.value;
  button.addEventListener("click", () => { field.value = zone; button.form.requestSubmit(); });
}
