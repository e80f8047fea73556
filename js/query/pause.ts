// Runs that are paused because nobody reads their messages. They don't keep the host alive.

interface Paused {
  abandon(): void;
}

const paused = new Set<Paused>();

/** The host has nothing left to do, so nothing is left that could read on. */
function abandonAll(): void {
  for (const run of paused) run.abandon();
}

export function setPaused(run: Paused, isPaused: boolean): void {
  if (isPaused === paused.has(run)) return;
  if (paused.size === 0) process.on('beforeExit', abandonAll);
  if (isPaused) paused.add(run);
  else paused.delete(run);
  if (paused.size === 0) process.off('beforeExit', abandonAll);
}
