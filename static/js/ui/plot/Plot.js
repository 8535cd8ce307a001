// A plot that fills its parent: canvases under an SVG, with axes, a legend and a readout.
import {
  html,
  useEffect,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "../../../vendor/ui.js";
import { palette } from "../controls/colours.js";
import { useSize } from "../controls/size.js";
import { Axes } from "./Axes.js";
import { frameOf } from "./frame.js";
import { Legend } from "./Legend.js";

/**
 * @import {Frame, Shape} from "./frame.js"
 * @typedef {[number, number]} Pixel
 * @typedef {{at: Pixel, lines: string[]}} Reading what the readout rings, and what it says
 *
 * @typedef {object} Layer a canvas, clipped to the drawing area
 * @property {(pen: CanvasRenderingContext2D, frame: Frame) => void} paint
 * @property {unknown[]} of it is painted again when one of these, the frame or the theme changes
 *
 * @typedef {object} Content
 * @property {string} label what a screen reader calls it
 * @property {boolean} [grid] level rules and two axes, in place of a box
 * @property {Layer[]} [layers] from the bottom up
 * @property {(frame: Frame) => unknown} [draw] SVG, clipped to the drawing area
 * @property {(frame: Frame) => unknown} [over] SVG, not clipped: labels and handles
 * @property {(at: Pixel, frame: Frame) => Reading | null} [read] the values near a place
 * @property {(frame: Frame) => Pixel[]} [stops] the places that arrow keys visit; left out, they roam
 * @property {(at: Pixel, frame: Frame) => unknown} [onPick] a click, a tap, or Enter
 * @property {(at: Pixel, frame: Frame) => ((to: Pixel) => unknown) | undefined} [onGrab]
 *   a press, or Shift with an arrow: gives what to do as it is dragged, if anything is there to drag
 * @property {boolean} [holdsTouch] a finger drags in any direction, as it does on a `.handle`.
 *   Elsewhere, one that sets off up or down scrolls the page
 * @property {boolean} [aims] a press may slide in any direction, and picks where it ends
 *
 * @typedef {object} Press
 * @property {Pixel} from
 * @property {(to: Pixel) => unknown} [drag]
 * @property {boolean} mayScroll
 * @property {boolean} [moved]
 */

/** @type {Record<string, Pixel>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** A press that moves less than this many pixels is a click. */
const SLACK = 4;

/** @param {Pixel} at @param {Frame} frame @returns {Pixel} */
const inside = ([x, y], { left, top, right, bottom }) => [
  Math.min(right, Math.max(left, x)),
  Math.min(bottom, Math.max(top, y)),
];

/** @param {{layer: Layer, frame: Frame}} props */
function Canvas({ layer, frame }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const { width, height, left, top, right, bottom } = frame;
  const scale = devicePixelRatio;
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    pen.reset();
    pen.scale(scale, scale);
    pen.rect(left, top, right - left, bottom - top);
    pen.clip();
    pen.beginPath();
    layer.paint(pen, frame);
  }, [frame, scale, palette.value, ...layer.of]);
  return html`<canvas
    ref=${canvas}
    width=${Math.round(width * scale)}
    height=${Math.round(height * scale)}
    aria-hidden="true"
  />`;
}

/** @param {{reading: Reading | null | undefined, frame: Frame, spoken: boolean}} props */
function Readout({ reading, frame, spoken }) {
  const [x, y] = reading?.at ?? [0, 0];
  const corner = {
    [x > frame.width / 2 ? "left" : "right"]: 0,
    [y > frame.height / 2 ? "top" : "bottom"]: 0,
  };
  return html`<div aria-live=${spoken ? "polite" : "off"}>
    ${
      reading &&
      html`<span class="cursor" style=${{ left: `${x}px`, top: `${y}px` }} />
        <div class="readout" hidden=${!reading.lines.length} style=${corner}>
          ${reading.lines.map((line) => html`<p>${line}</p>`)}
        </div>`
    }
  </div>`;
}

/** @param {Shape & Content} props */
export function Plot(props) {
  const {
    label,
    grid,
    layers = [],
    draw,
    over,
    read,
    stops,
    onPick,
    onGrab,
    holdsTouch,
    aims,
  } = props;
  const [box, size] = useSize();
  const shape = JSON.stringify([props.x, props.y, props.square, props.bare, props.legend]);
  const frame = useMemo(() => frameOf(props, size), [shape, size]);
  const axes = useMemo(() => html`<${Axes} frame=${frame} grid=${grid} />`, [frame, grid]);
  const legend = useMemo(() => html`<${Legend} frame=${frame} />`, [frame]);
  const clip = useId();
  const [cursor, setCursor] = useState(/** @type {{at: Pixel, stop?: number} | null} */ (null));
  const press = useRef(/** @type {Press | null} */ (null));
  const { width, height, left, top, right, bottom } = frame;

  // A finger never leaves as a mouse does, so its readout stays until the next touch.
  useEffect(() => {
    const forget = () => setCursor(null);
    addEventListener("pointerdown", forget, true);
    return () => removeEventListener("pointerdown", forget, true);
  }, []);

  /** @param {PointerEvent} event @returns {Pixel} */
  function pixelOf({ clientX, clientY }) {
    const corner = /** @type {HTMLElement} */ (box.current).getBoundingClientRect();
    return [clientX - corner.left, clientY - corner.top];
  }
  /** @param {Pixel} at */
  const near = (at) => inside(at, frame).every((part, i) => Math.abs(part - at[i]) <= 2 * SLACK);

  /** @param {PointerEvent} event */
  function down(event) {
    const from = pixelOf(event);
    const onHandle = /** @type {Element} */ (event.target).matches(".handle");
    if (event.button || !(near(from) || onHandle)) return;
    const mayScroll = event.pointerType !== "mouse" && !onHandle && !holdsTouch;
    press.current = { from, drag: onGrab?.(from, frame), mayScroll };
    if (press.current.drag) box.current?.setPointerCapture(event.pointerId);
    setCursor({ at: inside(from, frame) });
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const [at, held] = [pixelOf(event), press.current];
    if (held && !held.moved) {
      const [across, down] = at.map((part, i) => Math.abs(part - held.from[i]));
      held.moved = Math.hypot(across, down) > SLACK;
      if (held.moved && held.mayScroll && down > across / 2) held.drag = undefined;
    }
    if (held?.moved) held.drag?.(inside(at, frame));
    setCursor(near(at) && !held?.drag ? { at: inside(at, frame) } : null);
  }

  /** @param {PointerEvent} event */
  function up(event) {
    const held = press.current;
    if (held && (aims || !held.moved))
      onPick?.(inside(held.moved ? pixelOf(event) : held.from, frame), frame);
    press.current = null;
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    if (event.target !== box.current) return;
    const arrow = ARROWS[event.key];
    const from = cursor?.at ?? [(left + right) / 2, (top + bottom) / 2];
    const places = event.shiftKey ? undefined : stops?.(frame);
    if (event.key === "Enter" && cursor) onPick?.(from, frame);
    else if (event.key === "Escape" && cursor) setCursor(null);
    else if (places?.length && (arrow || event.key === "Home" || event.key === "End")) {
      const last = places.length - 1;
      const jump = arrow && arrow[0] - arrow[1] * Math.ceil(last / 10);
      const wanted = arrow ? (cursor?.stop ?? -jump) + jump : event.key === "End" ? last : 0;
      const stop = Math.min(last, Math.max(0, wanted));
      setCursor({ at: places[stop], stop });
    } else if (arrow) {
      const [dx, dy] = [(arrow[0] * (right - left)) / 24, (arrow[1] * (bottom - top)) / 24];
      const at = inside([from[0] + dx, from[1] + dy], frame);
      if (event.shiftKey) onGrab?.(from, frame)?.(at);
      setCursor({ at, stop: cursor?.stop ?? 0 });
    } else return;
    event.preventDefault();
  }

  // A press takes no focus, so that the arrow keys still mean Next and Back after it.
  return html`<div
    class="plot"
    ref=${box}
    role=${read ? "application" : "img"}
    aria-label=${read ? `${label}. Arrow keys read its values.` : label}
    tabindex=${read ? 0 : undefined}
    onMouseDown=${(/** @type {Event} */ event) => event.preventDefault()}
    onPointerDown=${down}
    onPointerMove=${move}
    onPointerUp=${up}
    onPointerCancel=${() => (press.current = null)}
    onPointerLeave=${(/** @type {PointerEvent} */ event) => {
      press.current = null;
      if (event.pointerType !== "touch") setCursor(null);
    }}
    onTouchMove=${(/** @type {Event} */ event) => {
      const { drag, moved, mayScroll } = press.current ?? {};
      if ((aims && press.current) || (drag && (moved || !mayScroll))) event.preventDefault();
    }}
    onKeyDown=${key}
    onBlur=${() => setCursor(null)}
  >
    ${
      width > 0 &&
      height > 0 &&
      html`<div class="figure">
          ${layers.map((layer) => html`<${Canvas} layer=${layer} frame=${frame} />`)}
          <svg width=${width} height=${height} viewBox=${`0 0 ${width} ${height}`}>
            <clipPath id=${clip}>
              <rect x=${left - 1} y=${top - 2} width=${right - left + 2} height=${bottom - top + 4} />
            </clipPath>
            ${axes}
            <g clip-path=${`url(#${clip})`}>${draw?.(frame)}</g>
            ${over?.(frame)}${legend}
          </svg>
        </div>
        <${Readout}
          reading=${cursor && read?.(cursor.at, frame)}
          frame=${frame}
          spoken=${cursor?.stop !== undefined}
        />`
    }
  </div>`;
}
