"use strict";
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

// A cell sorts by its data-v, or else by its text. A cell with nothing in it comes last either way.
// Amounts sort within each currency, the commonest first. A heading's data-currency-from names the row's data that has it.
function sortBy(header) {
  const body = header.closest("table").tBodies[0];
  const before = header.getAttribute("aria-sort");
  const valueOf = (row) => {
    const cell = row.cells[header.cellIndex];
    if (!cell || cell.colSpan > 1 || cell.textContent === "–") return null;
    return cell.dataset.v ? Number(cell.dataset.v) : cell.textContent.trim();
  };
  const rows = [...body.rows].map((row) => [valueOf(row), row, row.dataset[header.dataset.currencyFrom] ?? ""]);
  const counts = new Map();
  for (const [value, , currency] of rows) counts.set(currency, (counts.get(currency) ?? 0) + (value !== null));
  const byCurrency = (a, b) => counts.get(b) - counts.get(a) || (b === "USD") - (a === "USD") || a.localeCompare(b);
  const descending = before ? before === "ascending" : rows.some(([value]) => typeof value === "number");
  const compare = (a, b) => (typeof a === "number" ? a - b : a.localeCompare(b)) * (descending ? -1 : 1);
  rows.sort(([a, , inA], [b, , inB]) =>
    a === null || b === null ? (a === null) - (b === null) : byCurrency(inA, inB) || compare(a, b),
  );
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");
  body.replaceChildren();
  rows.forEach(([value, row, currency], n) => {
    row.classList.toggle("new-currency", n > 0 && value !== null && currency !== rows[n - 1][2]);
    body.append(row);
  });
}

let provenance;
function explain(figure) {
  provenance ??= JSON.parse(document.getElementById("provenance").textContent);
  const symbol = figure.closest("[data-symbol]").dataset.symbol;
  const [label, formula] = provenance.metrics[figure.value];
  const rows = provenance.tickers[symbol][figure.value].flatMap((index) => provenance.rows[index]);
  const dialog = document.querySelector("dialog");
  dialog.querySelector("h3").textContent = `${symbol} · ${label}` + (figure.value === "move" ? "" : `: ${figure.textContent}`);
  dialog.querySelector("p").textContent = formula;
  dialog.querySelector("dl").replaceChildren(...rows.map((text, n) => element(n % 2 ? "dd" : "dt", text)));
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.closest("thead")) sortBy(button.closest("th"));
  else if (button?.value) explain(button);
  else if (target.matches("dialog")) target.close();
});

for (const filter of document.querySelectorAll("input[data-filters]")) {
  filter.hidden = false;
  filter.addEventListener("input", () => {
    const wanted = filter.value.toLowerCase().split(",").map((part) => part.trim()).filter(Boolean);
    for (const item of document.querySelectorAll(filter.dataset.filters)) {
      const text = `${(item.querySelector("th") ?? item).textContent} ${item.title}`.toLowerCase();
      item.hidden = wanted.length > 0 && !wanted.some((part) => text.includes(part));
    }
  });
}
