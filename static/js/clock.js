const TENTHS_BELOW_MS = 10_000;

/** A game clock's face: 1:02:03, 4:05 or 0:09.3. */
export function clockFace(milliseconds) {
  const left = Math.max(0, milliseconds);
  const seconds = Math.floor(left / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  const face = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
  return left < TENTHS_BELOW_MS ? `${face}.${Math.floor(left / 100) % 10}` : face;
}
