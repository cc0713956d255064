// In place of container units, which the oldest phones lack.

/** Keeps `--NAME-width` and `--NAME-height` on the page's root at the size of `box`. */
export function measure(box, name) {
  const { style } = document.documentElement;
  new ResizeObserver(([{ contentRect }]) => {
    style.setProperty(`--${name}-width`, `${contentRect.width}px`);
    style.setProperty(`--${name}-height`, `${contentRect.height}px`);
  }).observe(box);
}
