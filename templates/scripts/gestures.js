// Dragging, pinching and the wheel, as moves of a camera.

mapsite.followGestures = (svg, camera) => {
  const SLOP = 6; // pixels that a tap may wander
  const pointers = new Map();
  let travelled = 0;

  function grip() {
    const [one, other = one] = pointers.values();
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread: Math.hypot(one.x - other.x, one.y - other.y) };
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (!pointers.size) travelled = 0;
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });

  addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    if (travelled < SLOP) return;
    camera.pan(before.x - after.x, before.y - after.y);
    if (before.spread && after.spread) camera.zoomBy(after.spread / before.spread, after);
  });

  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => pointers.delete(event.pointerId));
  svg.addEventListener("dragstart", (event) => event.preventDefault());
  // Two fingers are for the map, even while one would scroll the page.
  svg.addEventListener("touchmove", (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(), { passive: false });

  function ignoreAfterDrag(event) {
    if (travelled < SLOP || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }
  svg.addEventListener("click", ignoreAfterDrag, { capture: true });

  // Over the whole map the wheel scrolls the page, as readers expect. A touchpad's pinch arrives as Ctrl and the wheel.
  function followWheel(event) {
    if (!event.ctrlKey && !event.metaKey && camera.zoom === 1) return;
    event.preventDefault();
    const pixels = mapsite.clamp(event.deltaY * (event.deltaMode ? 16 : 1), -40, 40);
    camera.zoomBy(Math.exp(-pixels / 150), { x: event.clientX, y: event.clientY });
  }
  svg.addEventListener("wheel", followWheel, { passive: false });
};
