// In place of container units, which the oldest phones lack.

/** Keeps `--NAME-width` and `--NAME-height` on the page's root at the size of `box`. */
export function measure(box, name) {
  const { style } = document.documentElement;
  const note = () => {
    const { width, height } = box.getBoundingClientRect();
    style.setProperty(`--${name}-width`, `${width}px`);
    style.setProperty(`--${name}-height`, `${height}px`);
  };
  note();
  new ResizeObserver(note).observe(box);
}
