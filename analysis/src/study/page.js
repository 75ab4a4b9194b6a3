/* global document, Option */
// Lets the reader sort each table of figures: by a click on a heading or, where rows are cards, from a list.
{
  const collator = new Intl.Collator("en", { numeric: true });

  /**
   * @param {HTMLTableCellElement} cell
   * @returns {{ text: string, number: number, isUnsure: boolean }} A lower bound is unsure, and so is a mean over only some runs.
   */
  const read = ({ textContent: text }) => ({
    text,
    number: Number(text.replace(/^[≥≤] /, "").split(/[ %]/)[0] || NaN),
    isUnsure: /^≥|of \d+ runs\)$/.test(text),
  });

  /**
   * An unsure figure never comes first among the lowest, and a cell without a figure always comes last.
   * @param {HTMLTableElement} table
   * @param {number} column
   * @param {number} sign 1 for rising and -1 for falling
   */
  const sort = (table, column, sign) => {
    const rows = [...table.tBodies[0].rows].map((row) => ({ row, ...read(row.cells[column]) }));
    rows.sort((a, b) =>
      Number.isNaN(a.number) - Number.isNaN(b.number) ||
      (sign > 0 && a.isUnsure - b.isUnsure) ||
      sign * (Number.isNaN(a.number) ? collator.compare(a.text, b.text) : a.number - b.number));
    table.tBodies[0].append(...rows.map(({ row }) => row));
    for (const heading of table.tHead.rows[0].cells) {
      heading.ariaSort = heading.cellIndex !== column ? null : sign > 0 ? "ascending" : "descending";
    }
  };

  for (const table of document.querySelectorAll("table.sortable")) {
    const list = Object.assign(document.createElement("select"), { className: "sort", ariaLabel: "Sort the rows" });
    list.add(Object.assign(new Option("Sort by…"), { disabled: true, selected: true }));
    for (const heading of table.querySelectorAll("th:has(button)")) {
      const column = heading.cellIndex;
      heading.addEventListener("click", () => sort(table, column, heading.ariaSort === "ascending" ? -1 : 1));
      list.add(new Option(`${heading.textContent}, lowest first`, `${column} 1`));
      list.add(new Option(`${heading.textContent}, highest first`, `${column} -1`));
    }
    list.addEventListener("change", () => sort(table, ...list.value.split(" ").map(Number)));
    table.parentElement.before(list);
  }
}
