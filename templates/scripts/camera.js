// Which part of a map is in view, and which layer of its lettering can be read from there.

mapsite.Camera = class {
  static SMALLEST_LABEL = 8.8; // pixels
  static NEAR_LABEL = 17; // from here on the finer lettering, which is smaller, is large enough
  static LARGEST_LABEL = 34;

  constructor(svg, onMove) {
    const { x, y, width, height } = svg.viewBox.baseVal;
    this.svg = svg;
    this.whole = { x, y, width, height };
    this.labelSize = Number(svg.getAttribute("font-size"));
    this.onMove = onMove;
    this.zoom = 1;
    this.x = x + width / 2;
    this.y = y + height / 2;
  }

  /** Pixels to a unit of the map. */
  get scale() {
    return (this.zoom * this.svg.getBoundingClientRect().width) / this.whole.width;
  }

  get closest() {
    return Math.max(2, (this.zoom * mapsite.Camera.LARGEST_LABEL) / (this.scale * this.labelSize));
  }

  look(zoom = this.zoom, x = this.x, y = this.y) {
    const { whole, svg } = this;
    this.zoom = mapsite.clamp(zoom, 1, this.closest);
    const [width, height] = [whole.width / this.zoom, whole.height / this.zoom];
    this.x = mapsite.clamp(x, whole.x + width / 2, whole.x + whole.width - width / 2);
    this.y = mapsite.clamp(y, whole.y + height / 2, whole.y + whole.height - height / 2);
    svg.setAttribute("viewBox", [this.x - width / 2, this.y - height / 2, width, height].join(" "));
    svg.classList.toggle("zoomed", this.zoom > 1);
    const label = this.scale * this.labelSize;
    const { SMALLEST_LABEL, NEAR_LABEL } = mapsite.Camera;
    svg.dataset.layer = label < SMALLEST_LABEL ? "far" : label >= NEAR_LABEL && this.zoom > 1.2 ? "near" : "mid";
    this.onMove();
  }

  /** By pixels. */
  pan(right, down) {
    this.look(this.zoom, this.x + right / this.scale, this.y + down / this.scale);
  }

  /** What lies under the point of the screen stays there. */
  zoomBy(factor, point) {
    const zoom = mapsite.clamp(this.zoom * factor, 1, this.closest);
    const fixed = point ? new DOMPoint(point.x, point.y).matrixTransform(this.svg.getScreenCTM().inverse()) : this;
    const kept = this.zoom / zoom;
    this.look(zoom, fixed.x + (this.x - fixed.x) * kept, fixed.y + (this.y - fixed.y) * kept);
  }

  /** Moves no further than it must to show the shape. */
  reveal(shape) {
    const { x, y, width, height } = shape.getBBox();
    const [across, down] = [this.whole.width / this.zoom / 2, this.whole.height / this.zoom / 2];
    const { clamp } = mapsite;
    this.look(this.zoom, clamp(this.x, x + width - across, x + across), clamp(this.y, y + height - down, y + down));
  }

  toString() {
    return this.zoom > 1 ? `${this.zoom.toFixed(2)}_${Math.round(this.x)}_${Math.round(this.y)}` : "";
  }

  restore(text) {
    const numbers = text.split("_").map(Number);
    this.look(...(numbers.length === 3 && numbers.every(Number.isFinite) ? numbers : []));
  }
};
