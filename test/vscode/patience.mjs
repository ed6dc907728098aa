/** Generous, because it only matters when something is broken or the machine is busy. */
export const PATIENCE_MS = 180_000;
