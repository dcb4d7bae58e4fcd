import { html } from 'lit-html/lit-html.js';
import 'chart.js/dist/chart.umd.min.js';
import { day, hour, moment, seconds } from './format.js';
import { go, link } from './place.js';

const TWO_DAYS_SECONDS = 2 * 24 * 3600;

/** The page's colours by name, as the theme has them now. */
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

class RunChart extends HTMLElement {
  #chart;
  #drawn;

  set model(model) {
    const content = JSON.stringify([model.runs.map((run) => run.batch_id), model.datasets]);
    if (content !== this.#drawn) {
      this.#drawn = content;
      queueMicrotask(() => this.#draw(model));
    }
  }

  disconnectedCallback() {
    this.#chart?.destroy();
  }

  #draw({ runs, datasets, spell }) {
    const canvas = document.createElement('canvas');
    const label = seconds(runs[0].completed_at, runs.at(-1).completed_at) < TWO_DAYS_SECONDS ? hour : day;
    const ticks = { color: colour('muted') };
    this.#chart?.destroy();
    this.replaceChildren(canvas);
    this.#chart = new globalThis.Chart(canvas, {
      type: 'line',
      data: { labels: runs.map((run) => label(run.completed_at)), datasets },
      options: {
        animation: false,
        maintainAspectRatio: false,
        interaction: { mode: 'index', intersect: false },
        onClick: (event, [point]) => point && go(link(`/runs/${runs[point.index].batch_id}`)),
        scales: {
          x: { grid: { display: false }, ticks: { ...ticks, maxTicksLimit: 6, maxRotation: 0 } },
          y: { beginAtZero: true, border: { display: false }, grid: { color: colour('line') }, ticks: { ...ticks, maxTicksLimit: 5, callback: spell } },
        },
        plugins: {
          legend: { position: 'bottom', labels: { ...ticks, usePointStyle: true, boxHeight: 8, filter: (item) => !datasets[item.datasetIndex].unlisted } },
          tooltip: {
            filter: (item) => item.raw !== null,
            callbacks: {
              title: ([item]) => (item ? `Run ${runs[item.dataIndex].batch_id}, ${moment(runs[item.dataIndex].completed_at)}` : ''),
              label: (item) => `${item.dataset.hint ?? item.dataset.label}: ${spell(item.raw)}`,
            },
          },
        },
      },
    });
  }
}

customElements.define('run-chart', RunChart);

/** A value for each run. `spell` words one, and `summary` stands for the picture. */
export const chart = (summary, runs, datasets, spell) =>
  html`<run-chart role="img" aria-label=${summary} .model=${{ runs, datasets, spell }}></run-chart>`;
