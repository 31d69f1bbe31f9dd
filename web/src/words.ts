// Numbers and messages as people read them.

const GROUPED = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });

export function grouped(count: number): string {
  return GROUPED.format(count);
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `4x4` as it is printed. */
export function sizeName(size: string): string {
  return size.replace('x', '×');
}

/** What went wrong, as the end of a sentence. */
export function cause(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return /[.?]$/.test(text) ? text : `${text}.`;
}
