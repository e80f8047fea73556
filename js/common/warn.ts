/** Reports a mistake that does not stop the query. */
export function warn(code: string, message: string): void {
  process.emitWarning(message, { code });
}

/** The text of whatever was thrown. Never throws, whatever the value's `toString` does. */
export function messageOf(thrown: unknown): string {
  try {
    return String((thrown as Partial<Error> | null | undefined)?.message ?? thrown);
  } catch {
    return 'an error that cannot be shown as text';
  }
}
