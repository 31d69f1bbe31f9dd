// The second tap of a double tap. It lands on whatever the first has brought under the finger, so it is ignored,
// except on a control that is made to be pressed again and again.

/** Safari on a phone does not count taps, so a second one is also known by its time and place. */
const [SOON_MS, NEAR_PIXELS] = [400, 24];

export function ignoreSecondTaps(): void {
  let last: { event: MouseEvent; control?: Element | null } | undefined;
  const listener = (event: MouseEvent): void => {
    // A key or a screen reader makes a click with no count.
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    const control = event.target.closest('[data-repeats]');
    const isNear = last && Math.hypot(event.x - last.event.x, event.y - last.event.y) < NEAR_PIXELS;
    const isSecond = isNear && (event.detail > 1 || event.timeStamp - (last?.event.timeStamp ?? 0) < SOON_MS);
    if (isSecond && !(control && control === last?.control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else last = { event, control };
  };
  addEventListener('click', listener, { capture: true });
}
