import type { VNode } from 'preact';
import { KeyList } from '../ui/KeyList.tsx';
import { Dialog } from './Dialog.tsx';

const KEYS: [string[], string][] = [
  [['←', '↑', '↓', '→'], 'Move; so do W A S D. In a review, step'],
  [['U', 'R'], 'Undo, redo'],
  [['I'], 'Hints on or off'],
  [['N'], 'A new game or try; the next mistake or puzzle'],
  [['E'], 'The earlier mistake; edit the board'],
  [['V'], 'Review the game'],
  [['Y'], 'Why: step through how a mistake goes wrong'],
  [['F'], 'In a review, try another move, or go back'],
  [['B'], 'Hand over to the bot, or take over'],
  [['Home'], 'Take the game back to where you handed it over'],
  [['Space', '.'], 'Pause the bot; one move'],
  [['+', '-'], 'The bot’s speed'],
  [['P'], 'Read the position to a screen reader'],
  [['T', '?'], 'Light or dark; this help'],
];

export function HelpDialog(): VNode {
  return (
    <Dialog title="How to play">
      <p>
        Swipe the board, or press an arrow key, to slide every tile as far as it can go. Two equal tiles that
        meet merge into their sum, which you score. Then a new 2 or 4 appears. The game ends when nothing can
        move.
      </p>
      <p>
        A move’s <b>odds</b> are the chance of making the target tile if the bot plays on after it. Where the
        bot would survive any move, you see the chance that a person <b>lasts 100 moves</b>. <b>~</b> marks an
        estimate, which narrows while you look. Tap a move for its reason, and <b>Why</b> to step through how
        it goes wrong. After an undo or a hint, a score counts as <b>aided</b>.
      </p>
      <p>
        <b>Watch</b> hands your game to the bot. <b>Take over</b> goes on from where it stands, and{' '}
        <b>Take back</b> returns to where you left it. <b>Assist</b> advises a game that you play elsewhere.
      </p>
      <div class="for-keys">
        <KeyList keys={KEYS} />
      </div>
      <p class="note">
        Everything runs on your device, with no account and no tracking. After one visit it works offline, and
        your browser’s menu can install it. <a href="licenses.txt">Licences</a>
      </p>
    </Dialog>
  );
}
