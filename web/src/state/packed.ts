// A stored game, and its form as text: the time, a space, and its bytes in base 64.

export interface Packed {
  /** When it was last played. It goes up with every save, so the later of two copies is the newer. */
  playedAt: number;
  bytes: Uint8Array;
}

/** A call with many more would overflow the stack, and one for each byte would delay the move. */
const ARGUMENTS_AT_ONCE = 8192;

export function toText({ playedAt, bytes }: Packed): string {
  let letters = '';
  for (let at = 0; at < bytes.length; at += ARGUMENTS_AT_ONCE) {
    letters += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + ARGUMENTS_AT_ONCE)) as string;
  }
  return `${playedAt} ${btoa(letters)}`;
}

export function timeOf(text = ''): number {
  return parseInt(text) || 0;
}

export function fromText(text: string): Packed {
  try {
    const letters = text.slice(text.indexOf(' ') + 1).replace(/=+$/, '');
    // A cut can leave one letter of a group of four, which is less than a byte.
    const bytes = atob(letters.length % 4 === 1 ? letters.slice(0, -1) : letters);
    return { playedAt: timeOf(text), bytes: Uint8Array.from(bytes, (letter) => letter.charCodeAt(0)) };
  } catch {
    throw new Error('a saved game is damaged');
  }
}
