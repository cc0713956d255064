// Where cells lie on the screen. Lengths are in cells, from the field's top left corner.

// Rows lie a whole cell apart, a little more than true hexagons do, so that figures never overlap.
const HEADROOM = 0.75;
const FOOTROOM = 0.62;
const ELBOW_ROOM = 0.6;

export const keyOf = (cell) => cell.join(",");

export function distance([q, r], [toQ, toR]) {
  return (Math.abs(q - toQ) + Math.abs(r - toR) + Math.abs(q + r - toQ - toR)) / 2;
}

export const includes = (cells, cell) => cells.some((each) => distance(each, cell) === 0);

export class Geometry {
  /** Side 0's home is at the bottom, unless the board is turned round. */
  constructor({ radius, cells }, isTurned) {
    this.radius = radius;
    this.sign = isTurned ? -1 : 1;
    this.width = 2 * (radius + ELBOW_ROOM);
    this.height = 2 * radius + HEADROOM + FOOTROOM;
    this.rows = Array.from({ length: 2 * radius + 1 }, () => []);
    for (const cell of cells) this.rows[this.rowOf(cell)].push(cell);
    for (const row of this.rows) row.sort((one, other) => this.sign * (one[0] - other[0]));
  }

  rowOf([, r]) {
    return this.radius + this.sign * r;
  }

  point(cell) {
    const [q, r] = cell;
    return { x: this.width / 2 + this.sign * (q + r / 2), y: HEADROOM + this.rowOf(cell) };
  }

  /** As the `points` of an SVG shape. */
  points(cells) {
    return cells.map((cell) => Object.values(this.point(cell)).join(",")).join(" ");
  }

  /** As CSS. */
  position(cell) {
    const { x, y } = this.point(cell);
    return { left: `${(100 * x) / this.width}%`, top: `${(100 * y) / this.height}%` };
  }

  place(node, cell) {
    Object.assign(node.style, this.position(cell));
    return node;
  }

  /** The one of `cells` that is nearest to a point, if any is `within` reach. */
  nearest(cells, { x, y }, within = Infinity) {
    const gap = (cell) => Math.hypot(this.point(cell).x - x, this.point(cell).y - y);
    const near = cells.filter((cell) => gap(cell) <= within);
    return near.sort((one, other) => gap(one) - gap(other))[0];
  }
}
