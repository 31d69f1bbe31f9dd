// Which bot plays on a board.

export const PRESETS = ['fast', 'strong', 'best'] as const;

/** It needs no file, so it answers until those of a preset are here. */
export const STAND_IN = 'expectimax';

/** `best` would solve 3x3 whole, in more memory than a phone gives a tab. */
export function playerOf(preset: string, size: string): string {
  return preset === 'best' && size === '3x3' ? 'strong' : preset;
}

/** A bot's name for the visitor. */
export function botName(bot: string): string {
  return bot === STAND_IN ? 'a simpler bot' : bot;
}
