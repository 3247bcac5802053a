// Draws each figure.chart from the table inside it.

// Okabe and Ito's colours, which stay apart for colour-blind readers. Lines differ in their dashes too, and bars in their hatching.
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"];
const HATCHING = ["", "M0 8L8 0", "M0 0L8 8", "M0 4H8", "M4 0V8", "M0 8L8 0M0 0L8 8"];

function hatched(colour, path) {
  const tile = new OffscreenCanvas(8, 8).getContext("2d");
  Object.assign(tile, { fillStyle: colour, strokeStyle: "white", lineWidth: 1.5 });
  tile.fillRect(0, 0, 8, 8);
  tile.stroke(new Path2D(path));
  return tile.createPattern(tile.canvas, "repeat");
}

// Chart.js gives them half the width at most, which cuts them short on a phone.
function makeRoomForNames(axis) {
  if (axis.axis === "y" && axis.chart.width < 400) axis.width = axis.chart.width * 0.7;
}

function drawChart(figure) {
  const { kind, unit } = figure.dataset;
  const [head, ...rows] = [...figure.querySelector("table").rows].map((row) => [...row.cells].map((cell) => cell.textContent));
  const page = getComputedStyle(figure);
  Object.assign(Chart.defaults, { color: page.color, borderColor: page.borderTopColor, animation: false, maintainAspectRatio: false });
  const datasets = head.slice(1).map((label, index) => {
    const colour = COLOURS[index % COLOURS.length];
    const fill = kind === "line" ? colour : hatched(colour, HATCHING[index % HATCHING.length]);
    return { label, data: rows.map((row) => Number(row[index + 1])), backgroundColor: fill, borderColor: colour, borderDash: [index * 4, index * 2], maxBarThickness: 48 };
  });
  const isCount = datasets.every(({ data }) => data.every(Number.isInteger));
  const stacked = kind === "stacked";
  const [names, values] = kind === "sideways" ? "yx" : "xy";
  new Chart(figure.querySelector("canvas"), {
    type: kind === "line" ? "line" : "bar",
    data: { labels: rows.map((row) => row[0]), datasets },
    options: {
      indexAxis: names,
      scales: {
        [names]: { stacked, grid: { display: false }, ticks: { autoSkip: kind !== "sideways" }, afterFit: makeRoomForNames },
        [values]: { stacked, beginAtZero: true, ticks: isCount ? { precision: 0 } : {}, title: { display: true, text: unit } },
      },
      plugins: { legend: { display: datasets.length > 1, position: "bottom", labels: { boxWidth: 20 } } },
    },
  });
}

function drawCharts() {
  for (const chart of Object.values(Chart.instances)) if (!chart.canvas.isConnected) chart.destroy();
  for (const figure of document.querySelectorAll("figure.chart")) if (!Chart.getChart(figure.querySelector("canvas"))) drawChart(figure);
}

document.addEventListener("htmx:after:swap", drawCharts);
drawCharts();
