import { Check, Copy } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { Board } from '../core.ts';
import { board as advised, draft } from '../state/assist.ts';
import { current } from '../state/current.ts';
import { positionLink, seedLink } from '../state/links.ts';
import { lesson } from '../state/practice.ts';
import { quiz } from '../state/puzzles.ts';
import { subject, trial } from '../state/review.ts';
import { screen } from '../state/route.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from './Dialog.tsx';

function Link({ name, text, address }: { name: string; text: string; address: string }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<'copied' | 'refused'>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(address);
      setOutcome('copied');
    } catch {
      input.current?.select();
      setOutcome('refused');
    }
  };
  return (
    <section class="link">
      <h3>{name}</h3>
      <p class="note" role="status">
        {outcome === 'refused' ? 'The browser would not copy it. It is selected, for you to copy.' : text}
      </p>
      <div class="actions">
        <input
          ref={input}
          readOnly
          aria-label={name}
          value={address}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button
          icon={outcome === 'copied' ? Check : Copy}
          label={outcome === 'copied' ? 'Copied' : 'Copy'}
          onClick={() => void copy()}
        />
      </div>
    </section>
  );
}

/** The links to whatever board is in view. */
function links(): [string, string | undefined] {
  const boards = { assist: draft.peek()?.board ?? advised.peek(), practice: quiz.peek()?.question?.board };
  const entered = (boards as Partial<Record<string, Board>>)[screen.peek()];
  if (entered) return [positionLink(entered, current.peek().view.peek()), undefined];
  const others = { review: trial.peek()?.game ?? subject.peek()?.game, practice: lesson.peek()?.game.peek() };
  const { view, session } =
    (others as Partial<Record<string, typeof others.review>>)[screen.peek()] ?? current.peek();
  return [positionLink(view.peek().board, view.peek()), seedLink(session)];
}

export function ShareDialog(): VNode {
  const [position, seed] = useMemo(links, []);
  return (
    <Dialog title="Share">
      <Link name="This position" text="A game from the board as it is now." address={position} />
      {seed && (
        <Link
          name="This seed"
          text="The game from its start. The same moves bring the same tiles."
          address={seed}
        />
      )}
    </Dialog>
  );
}
