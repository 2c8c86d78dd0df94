"use strict";
// What a page of the report folder gains when the app serves it.
{
  document.querySelector("main").id ||= "main";
  const home = document.querySelector("nav:not(.app-bar) .brand");
  if (home) home.textContent = "Reports";

  const addLink = (symbol, place) => {
    const line = Object.assign(document.createElement("p"), { className: "ask-about" });
    const link = Object.assign(document.createElement("a"), { textContent: "Ask about this", ariaLabel: `Ask about this: ${symbol}` });
    link.href = `/ask?${new URLSearchParams({ about: symbol })}`;
    line.append(link);
    place(line);
  };
  for (const about of document.querySelectorAll("[data-symbol]")) {
    const title = about.querySelector("h1");
    if (about.matches(".card")) addLink(about.dataset.symbol, (line) => about.append(line));
    else if (title) addLink(about.dataset.symbol, (line) => (title.closest(".quote") ?? title).after(line));
  }
}
