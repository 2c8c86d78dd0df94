"use strict";
// While a job runs, show its steps. When it ends, the same address gives its result.
async function follow(box) {
  for (;;) {
    const answer = await fetch(`/progress?job=${box.dataset.job}`).catch(() => null);
    if (!answer) {
      box.textContent = "The server does not answer. Still trying…";
      await new Promise((resolve) => setTimeout(resolve, 2000));
    } else if (answer.status !== 200) {
      return location.reload();
    } else {
      const steps = await answer.text();
      if (steps !== box.shown) box.innerHTML = box.shown = steps;
    }
  }
}
document.querySelectorAll("[data-job]").forEach(follow);

document.addEventListener("submit", ({ target }) => target.setAttribute("aria-busy", "true"));
addEventListener("pageshow", () => document.querySelectorAll("form").forEach((form) => form.removeAttribute("aria-busy")));
