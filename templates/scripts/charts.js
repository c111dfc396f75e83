// Draws each table of the statistics page with plotly. A row's name stands above it, so that a phone has room for both.

(() => {
  const ROW = { periods: 68, shares: 46, ranges: 44, bars: 44 }; // pixels
  const SERIES = [[0.55, 245], [0.8, 85], [0.58, 35], [0.78, 175], [0.45, 320], [0.7, 0]];
  const { element } = mapsite;
  const pen = element("canvas", { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true });
  const property = (name) => getComputedStyle(document.body).getPropertyValue(name);

  /** plotly knows no OKLCH, so the browser converts. */
  function colour(lightness, hue) {
    pen.fillStyle = `oklch(${lightness} 0.1 ${hue})`;
    pen.fillRect(0, 0, 1, 1);
    return `rgb(${pen.getImageData(0, 0, 1, 1).data.slice(0, 3).join()})`;
  }

  /** plotly reads tags in its texts. */
  const plain = (text) => text.replace(/&/g, "&amp;").replace(/</g, "&lt;");

  function shortened(text, width) {
    pen.font = `13px ${property("--sans")}`;
    let kept = [...text];
    while (kept.length > 1 && pen.measureText(kept.join("")).width > width - 16) kept = kept.slice(0, -1);
    return plain(kept.join("")) + (kept.join("") === text ? "" : "…");
  }

  function read(table) {
    const columns = [...table.tHead.rows[0].cells].slice(1).map((cell) => cell.textContent);
    const rows = [...table.tBodies[0].rows].map(({ cells: [head, ...cells], style }) => ({
      name: head.textContent,
      hue: style.getPropertyValue("--hue"),
      values: cells.map((cell) => Number(cell.dataset.value)),
      texts: cells.map((cell) => plain(cell.textContent)),
    }));
    return { columns, rows };
  }

  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const written = (number) => number.toLocaleString(document.documentElement.lang);

  function stacked({ columns, rows }, lengthOf) {
    return columns.map((name, column) => ({
      type: "bar",
      orientation: "h",
      width: 0.36,
      y: rows.map((_, place) => place + 0.66),
      x: rows.map((row) => lengthOf(row, column)),
      hovertext: rows.map((row) => `${plain(name)}: ${row.texts[column]}`),
      marker: {
        color: rows.map(({ hue }) => (hue ? colour(0.62, hue) : colour(...SERIES[column]))),
        line: { color: property("--paper"), width: 1 },
      },
    }));
  }

  /** Each gives its traces and its x axis. Row N lies between N and N + 1 on the y axis, which runs downward. */
  const SHAPES = {
    periods({ columns, rows }, width) {
      const most = Math.max(...rows.flatMap(({ values }) => values));
      const traces = rows.map(({ values, texts, hue }, place) => ({
        type: "bar",
        x: columns,
        base: place + 0.86,
        y: values.map((value) => (-0.54 * value) / most),
        hovertext: texts.map((text, column) => `${columns[column]}: ${text}`),
        marker: { color: colour(0.66, hue) },
      }));
      // A faint ground ties each row's columns to its name.
      const shapes = rows.map(({ hue }, place) => ({
        type: "rect", xref: "paper", x0: 0, x1: 1, y0: place + 0.32, y1: place + 0.86,
        layer: "below", line: { width: 0 }, fillcolor: colour(0.66, hue), opacity: 0.13,
      }));
      // Over several years, each is named where it starts. The table and the pointer give the rest.
      const years = columns.map((name) => name.slice(0, 4));
      const names = new Set(years).size > 2 ? years : columns;
      const starts = [...names.keys()].filter((at) => at === 0 || names[at] !== names[at - 1]);
      const every = Math.ceil((starts.length * (names[0].length * 8 + 12)) / width);
      const overhang = (names[0].length * 3.5 - 8) / (width / columns.length) - 0.5; // in columns
      const ticks = starts.filter((at) => at >= overhang).filter((_, place) => place % every === 0);
      const xaxis = { type: "category", tickvals: ticks, ticktext: ticks.map((at) => names[at]), tickangle: 0, showgrid: false };
      return { traces, xaxis, shapes, barmode: "overlay" };
    },
    shares(table) {
      const traces = stacked(table, ({ values }, column) => values[column] / sum(values));
      return { traces, xaxis: { tickformat: ".0%", range: [0, 1], dtick: 0.25 } };
    },
    bars: (table) => ({ traces: stacked(table, ({ values }, column) => values[column]), xaxis: {} }),
    ranges({ columns, rows }) {
      const trace = {
        mode: "markers",
        x: rows.map(({ values }) => values[1]),
        y: rows.map((_, place) => place + 0.66),
        hovertext: rows.map(({ texts }) => texts.map((text, column) => `${plain(columns[column])}: ${text}`).join("<br>")),
        marker: { size: 11, color: property("--ink") },
        error_x: {
          array: rows.map(({ values }) => values[2] - values[1]),
          arrayminus: rows.map(({ values }) => values[1] - values[0]),
          color: colour(0.66, 245),
          thickness: 6,
          width: 0,
        },
      };
      return { traces: [trace], xaxis: { rangemode: "tozero" }, notes: rows.map(({ texts }) => texts[1]) };
    },
  };

  function draw(chart) {
    const plot = chart.querySelector(".plot");
    const { shape, unit } = chart.dataset;
    const table = read(chart.querySelector("table"));
    const totals = table.rows.map(({ values }) => written(sum(values)));
    const width = chart.clientWidth;
    const { traces, xaxis, shapes = [], barmode = "stack", notes = totals } = SHAPES[shape](table, width);
    const annotations = table.rows.map(({ name }, place) => ({
      text: `${shortened(name, width - 16 * notes[place].length)}  <b>${notes[place]}</b>`,
      xref: "paper", x: 0, xanchor: "left", y: place + 0.02, yanchor: "top", showarrow: false, bgcolor: property("--paper"),
    }));
    const layout = {
      width,
      height: table.rows.length * ROW[shape] + 50,
      margin: { l: 8, r: 20, t: unit ? 44 : 24, b: 22 },
      font: { family: property("--sans"), size: 13, color: property("--ink") },
      paper_bgcolor: property("--paper"),
      plot_bgcolor: property("--paper"),
      showlegend: false,
      hovermode: "closest",
      dragmode: false,
      bargap: 0.12,
      barmode,
      annotations,
      shapes,
      xaxis: { side: "top", title: { text: unit, standoff: 4 }, fixedrange: true, zeroline: false, gridcolor: property("--rule"), tickfont: { size: 12, color: property("--soft-ink") }, ...xaxis },
      yaxis: { range: [table.rows.length, 0], fixedrange: true, visible: false },
    };
    plot.hidden = false;
    Plotly.react(plot, traces.map((trace) => ({ ...trace, hoverinfo: "text" })), layout, { displayModeBar: false });
  }

  function addKey(chart) {
    const { columns } = read(chart.querySelector("table"));
    if (columns.length < 2 || !["shares", "bars"].includes(chart.dataset.shape)) return;
    const swatch = (column) => element("i", { style: `background:${colour(...SERIES[column])}` });
    const entries = columns.map((name, column) => element("li", {}, swatch(column), name));
    chart.querySelector(".plot").before(element("ul", { className: "plot-key" }, ...entries));
  }

  const charts = document.querySelectorAll(".chart");
  for (const chart of charts) {
    addKey(chart);
    draw(chart);
    chart.querySelector("details").open = false;
  }
  addEventListener("resize", () => charts.forEach(draw));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => charts.forEach(draw));
})();
