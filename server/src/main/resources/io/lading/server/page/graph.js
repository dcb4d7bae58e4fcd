// A graph from left to right. Its nodes are links, so that a keyboard reaches them.
import { html, nothing, render, svg } from 'lit-html/lit-html.js';
import { layout } from 'dagre-d3-es/src/dagre/layout.js';
import { Graph } from 'dagre-d3-es/src/graphlib/graph.js';
import { icon } from './status.js';

const NODE_HEIGHT = 54;
const LEAST_FITTED_ZOOM = 0.66;

const RULER = document.createElement('canvas').getContext('2d');

function textWidth(text, font) {
  RULER.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  return RULER.measureText(text).width;
}

/** As drawings.css sets it, with room for the icon and for a status that grows as the run goes on. */
const widthOf = (node) => 62 + Math.ceil(Math.max(textWidth(node.label, '600 13.5px'), textWidth(node.detail, '12px'), textWidth('Completed · 0.00 s', '12px')));

function arrange(nodes, edges) {
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 18, edgesep: 8, ranksep: 44, marginx: 24, marginy: 24 });
  // By number, since the library keeps its nodes in a plain object.
  const ids = new Map(nodes.map((node, index) => [node.id, `n${index}`]));
  nodes.forEach((node) => graph.setNode(ids.get(node.id), { width: widthOf(node), height: NODE_HEIGHT }));
  edges.forEach((edge) => graph.setEdge(ids.get(edge.from), ids.get(edge.to), {}));
  layout(graph);
  return {
    size: graph.graph(),
    box: (id) => graph.node(ids.get(id)),
    bends: (edge) => graph.edge(ids.get(edge.from), ids.get(edge.to)).points.slice(1, -1),
  };
}

function curve(from, bends, to) {
  const points = [{ x: from.x + from.width / 2, y: from.y }, ...(bends.length > 1 ? bends.slice(1, -1) : []), { x: to.x - to.width / 2 - 2, y: to.y }];
  return points.map(({ x, y }, index) => {
    const before = points[index - 1];
    return before ? `C${(before.x + x) / 2},${before.y} ${(before.x + x) / 2 - 6},${y} ${x - 6},${y} H${x}` : `M${x},${y}`;
  }).join(' ');
}

class FlowGraph extends HTMLElement {
  #model;
  #shape;
  #arranged;
  #zoom = null;

  set model(model) {
    const shape = JSON.stringify([model.nodes.map((node) => [node.id, widthOf(node)]), model.edges.map(({ from, to }) => [from, to])]);
    const isNew = String(model.nodes.map((node) => node.id)) !== String(this.#model?.nodes.map((node) => node.id));
    this.#model = model;
    this.#zoom = isNew ? null : this.#zoom;
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#arranged = arrange(model.nodes, model.edges);
    }
    // Its width is known only once it is in the document.
    queueMicrotask(() => {
      this.#draw();
      if (isNew) {
        this.#reveal(this.querySelector('[aria-current]'));
      }
    });
  }

  #reveal(node) {
    const pane = this.querySelector('.pane');
    if (node) {
      const [outer, inner] = [pane, node].map((element) => element.getBoundingClientRect());
      pane.scrollBy(inner.x + inner.width / 2 - outer.x - outer.width / 2, inner.y + inner.height / 2 - outer.y - outer.height / 2);
    }
  }

  #draw() {
    const { size, box, bends } = this.#arranged;
    const zoom = this.#zoom ?? Math.min(1, Math.max(LEAST_FITTED_ZOOM, (this.clientWidth - 2) / size.width));
    const zoomBy = (factor) => () => {
      this.#zoom = Math.min(1.5, Math.max(0.2, zoom * factor));
      this.#draw();
    };
    const node = (each, { x, y, width, height } = box(each.id)) => html`
      <a class="node ${each.tone}" href=${each.href} title=${each.label} aria-current=${each.chosen ? 'true' : nothing}
         .style=${`left:${x - width / 2}px;top:${y - height / 2}px;width:${width}px;height:${height}px`}>
        ${icon(each.icon)}<span><b>${each.label}</b><small>${each.detail}</small></span>
      </a>`;
    render(html`
      <div class="pane">
        <div class="sheet" .style=${`width:${size.width}px;height:${size.height}px;zoom:${zoom}`}>
          <svg width=${size.width} height=${size.height} aria-hidden="true">
            <marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto">
              <path d="M0,0 L8,4 L0,8z"/>
            </marker>
            ${this.#model.edges.map((edge) => svg`
              <path class=${edge.strong ? 'edge strong' : 'edge'} d=${curve(box(edge.from), bends(edge), box(edge.to))} marker-end="url(#arrow)"/>`)}
          </svg>
          ${this.#model.nodes.map((each) => node(each))}
        </div>
      </div>
      <div class="zoom">
        <button aria-label="Zoom out" @click=${zoomBy(0.8)}>${icon('dash-lg')}</button>
        <button aria-label="Zoom in" @click=${zoomBy(1.25)}>${icon('plus-lg')}</button>
      </div>`, this);
  }
}

customElements.define('flow-graph', FlowGraph);

/** Laying out more than this takes seconds, and gives a tangle. */
export const isDrawable = (nodes, edges) => nodes.length <= 80 && edges.length <= 200;

/** Nodes have id, label, detail, icon, tone, href and chosen; edges have from, to and strong. */
export const graph = (nodes, edges) => html`<flow-graph .model=${{ nodes, edges }}></flow-graph>`;
