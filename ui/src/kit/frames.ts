/** Runs `work` once the next frame is on the screen. */
export const afterDrawing = (work: () => void) => requestAnimationFrame(() => setTimeout(work));
