import type { Box, Picture, Point } from "../worker/picture.ts";
import { shape } from "./dom.ts";

const frame = ({ x, y, width, height }: Box, kind: string): SVGElement =>
  shape("rect", { class: kind, x: x - width / 2, y: y - height / 2, width, height, rx: 6 });

/** A curve that bends at each inner point, and meets both ends. */
function curve(points: readonly Point[]): string {
  const last = points.length - 1;
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${x},${y}`;
    return `Q${x},${y} ${index + 1 === last ? `${next.x},${next.y}` : `${(x + next.x) / 2},${(y + next.y) / 2}`}`;
  });
  return (last > 1 ? steps.slice(0, last) : steps).join(" ");
}

export function drawPicture({ width, height, modules, blocks, arrows, description }: Picture): SVGElement {
  const tip = { id: "tip", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 7, markerHeight: 7, orient: "auto" };
  // A wide picture shrinks only as far as it can be read, and then scrolls.
  const size = { width, height, viewBox: `0 0 ${width} ${height}`, style: `min-width: ${width * 0.7}px` };
  return shape(
    "svg",
    { class: "picture", role: "img", "aria-label": description, ...size },
    shape("marker", tip, shape("path", { class: "head", d: "M0,0 8,4 0,8z" })),
    ...modules.map((box) => frame(box, "module")),
    ...arrows.map((points) => shape("path", { d: curve(points), "marker-end": "url(#tip)" })),
    ...modules.map(({ label, x, y, width: w, height: h }) =>
      shape("text", { x: x - w / 2 + 8, y: y - h / 2 + 14 }, label),
    ),
    ...blocks.flatMap((box) => [
      frame(box, "block"),
      shape("text", { x: box.x, y: box.y, "text-anchor": "middle" }, box.label),
    ]),
  );
}
