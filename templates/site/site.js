"use strict";
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

// A cell sorts by its data-v, or else by its text. A cell with nothing in it comes last either way.
// Amounts sort within each currency, the commonest first. A heading's data-currency-from names the row's data that has it.
function sortBy(header, order) {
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
  const isNumeric = rows.some(([value]) => typeof value === "number");
  const descending = order ? order === "descending" : before ? before === "ascending" : isNumeric;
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
  const [[label, formula], ...rows] = provenance.figures[figure.value].map((index) => provenance.rows[index]);
  const name = [figure.closest("[data-symbol]")?.dataset.symbol, label].filter(Boolean).join(" · ");
  const dialog = document.querySelector("dialog");
  dialog.querySelector("h3").textContent = figure.matches(".how, .scored > *") ? name : `${name}: ${figure.textContent}`;
  dialog.querySelector("p").textContent = formula;
  dialog.querySelector("dl").replaceChildren(...rows.flat().map((text, n) => element(n % 2 ? "dd" : "dt", text)));
  dialog.showModal();
}

// A click's target is the dialog for its backdrop, but also for its padding and at the end of a selection.
function isOnBackdrop({ target, clientX: x, clientY: y }) {
  const box = target.getBoundingClientRect();
  return target.matches("dialog") && (x < box.left || x > box.right || y < box.top || y > box.bottom);
}

const wordsOf = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
const squashed = (text) => wordsOf(text).join("");
const all = (selector) => [...document.querySelectorAll(selector)];

// How well a query fits, from 0 for the first name itself to Infinity for not at all. Only a word's start matches.
function rank(query, names, text = "") {
  const whole = squashed(query), short = names.map(squashed), wanted = wordsOf(query);
  const isIn = (words) => wanted.every((start) => words.some((word) => word.startsWith(start)));
  if (!whole) return Infinity;
  if (short.includes(whole)) return short[0] === whole ? 0 : 1;
  if (short.some((name) => name.startsWith(whole))) return short[0].startsWith(whole) ? 2 : 3;
  if (isIn(wordsOf(names.join(" ")))) return 4;
  return isIn(wordsOf(`${names.join(" ")} ${text}`)) ? 5 : Infinity;
}

// Shows the items that fit one of the queries, best first and otherwise in the order given. Returns how many.
function showRanked(items, queries, rankOf) {
  const ranked = items.map((item) => [queries.length && Math.min(...queries.map((query) => rankOf(query, item))), item]);
  const parent = items[0]?.parentElement;
  parent?.replaceChildren();
  for (const [place, item] of ranked.sort(([a], [b]) => (a === b ? 0 : a - b))) {
    item.hidden = place === Infinity;
    parent.append(item);
  }
  return items.filter((item) => !item.hidden).length;
}

// Each returns a function that applies the queries and counts what is left.
const filters = {
  tickers() {
    const tiles = all(".heat > *"), rows = all("#tickers tbody tr");
    return (queries) => {
      showRanked(tiles, queries, (query, tile) => rank(query, [tile.dataset.symbol, tile.title]));
      const sorted = document.querySelector("#tickers [aria-sort]");
      if (sorted) sortBy(sorted, sorted.getAttribute("aria-sort"));
      return showRanked(sorted ? all("#tickers tbody tr") : rows, queries, (query, row) =>
        rank(query, [row.dataset.symbol, row.querySelector(".name")?.textContent ?? ""]),
      );
    };
  },
  glossary() {
    const entries = all(".terms > div");
    return (queries) =>
      showRanked(entries, queries, (query, entry) =>
        rank(query, entry.firstChild.textContent.split(/[(,]/), `${entry.lastChild.textContent} ${entry.dataset.hints}`),
      );
  },
  archive() {
    const told = JSON.parse(document.getElementById("told").textContent);
    const symbols = new Set(Object.values(told).flatMap((lines) => lines.map(([symbol]) => symbol)));
    // A short word must be whole, or GE would find "gets".
    const has = (words, term) =>
      wordsOf(term).every((part) => words.some((word) => (part.length > 3 ? word.startsWith(part) : word === part)));
    const isDate = (term, time) => {
      const month = new Date(`${time.dateTime}T12:00`).toLocaleString("en", { month: "long" });
      if (/^\d{4}-/.test(term)) return time.dateTime.startsWith(term);
      return !symbols.has(term) && has(wordsOf(`${time.textContent} ${month}`), term);
    };
    const isAbout = (term, [symbol, text]) =>
      squashed(term) === squashed(symbol) ||
      (symbols.has(term) ? text.split(/[\s,:;]+|\.\s|\.$/).includes(term) : !/^\d{4}-/.test(term) && has(wordsOf(text), term));
    return (queries) => {
      for (const found of all(".found")) found.remove();
      const digests = all(".dated time");
      for (const time of digests) {
        const wanted = queries.map((query) => query.split(/\s+/).filter((term) => squashed(term)));
        const rests = wanted.filter((terms) => terms.length).map((terms) => terms.filter((term) => !isDate(term, time)));
        // "9 Apr" is a date, and does not ask for the stories of April that have a 9 in them.
        const searches = rests.filter((terms) => terms.some((term) => !/^\d+$/.test(term)));
        const lines = told[time.dateTime].filter((line) => searches.some((terms) => terms.every((term) => isAbout(term, line))));
        time.parentElement.hidden = queries.length > 0 && !lines.length && rests.every((terms) => terms.length);
        for (const [symbol, text, flagged] of lines) {
          const line = Object.assign(element("p", ""), { className: "found small" });
          const tag = Object.assign(element("span", "needed a look"), { className: "tag warn" });
          line.append(element("b", symbol), " ", ...(flagged ? [tag, " "] : []), text);
          time.parentElement.append(line);
        }
      }
      return digests.filter((time) => !time.parentElement.hidden).length;
    };
  },
};

// The filter, the sorts and each table's place are kept with the page's entry in the history, for Back and Reload.
const search = document.querySelector("input[data-filter]");
const narrow = search && filters[search.dataset.filter]();
let sortedLast = false;

function applyFilter() {
  const queries = search.value.split(",").map((part) => part.trim()).filter(Boolean);
  const left = narrow(queries);
  const count = left ? `${left} found.` : `Nothing matches “${search.value.trim()}”.`;
  document.getElementById("matches").textContent = queries.length ? count : "";
}

function remember() {
  const sorts = all("thead th").flatMap((header, n) => (header.matches("[aria-sort]") ? [[n, header.getAttribute("aria-sort")]] : []));
  const places = all(".scroll").map((box) => [box.scrollLeft, box.scrollTop]);
  history.replaceState({ query: search?.value, sorts, sortedLast, places }, "");
}

function restore({ query, sorts = [], places = [], ...state }) {
  const sort = () => sorts.forEach(([n, order]) => all("thead th")[n] && sortBy(all("thead th")[n], order));
  sort();
  if (search && query) {
    search.value = query;
    applyFilter();
    if ((sortedLast = state.sortedLast)) sort();
  }
  all(".scroll").forEach((box, n) => places[n] && box.scrollTo(...places[n]));
}

let pressedBackdrop = false;
document.addEventListener("pointerdown", (event) => (pressedBackdrop = isOnBackdrop(event)));
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.closest("thead")) {
    sortBy(button.closest("th"));
    sortedLast = true;
    remember();
  } else if (button?.value && !button.form) explain(button);
  else if (event.target.closest("a")) remember();
  else if (pressedBackdrop && isOnBackdrop(event)) event.target.close();
});

if (search) {
  search.hidden = false;
  search.addEventListener("input", () => {
    sortedLast = false;
    applyFilter();
    remember();
  });
}
restore(history.state ?? {});
