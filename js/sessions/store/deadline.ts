/** Node runs a longer timer at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/**
 * Waits for a call into the user's store, but not past `ms` or the signal. The call itself cannot be stopped: whatever
 * it ends in later is ignored.
 */
export function withDeadline<Result>(
  call: () => Result | Promise<Result>,
  { method, ms, sessionId, signal }: { method: string; ms: number; sessionId?: string; signal?: AbortSignal },
): Promise<Result> {
  let stopWaiting: (() => void) | undefined;
  return new Promise<Result>((resolve, reject) => {
    signal?.throwIfAborted();
    const subject = sessionId === undefined ? '' : ` for session ${sessionId}`;
    const expire = (): void =>
      reject(new Error(`SessionStore.${method}() timed out after ${ms}ms${subject}`));
    const abort = (): void => reject(signal?.reason);
    const timer = setTimeout(expire, Math.min(ms, MAX_TIMER_MS));
    signal?.addEventListener('abort', abort);
    stopWaiting = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    };
    Promise.resolve(call()).then(resolve, reject);
  }).finally(() => stopWaiting?.());
}
