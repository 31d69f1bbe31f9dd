import { ChevronRight, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Direction } from '../core.ts';
import { notebook } from '../state/notebook.ts';
import { answer, closePuzzles, nextPuzzle, now, takePuzzles, unsearchedGame } from '../state/puzzles.ts';
import type { Quiz } from '../state/puzzles.ts';
import { useAnswer } from '../ui/answer.ts';
import { BoardView } from '../ui/BoardView.tsx';
import { Button, IconButton, Tool } from '../ui/Button.tsx';
import { useKeys } from '../ui/keys.ts';
import { Stage } from '../ui/Stage.tsx';
import { Verdict } from '../ui/Verdict.tsx';
import { StandIn, Waiting } from '../ui/Waiting.tsx';
import { counted } from '../words.ts';

/** Makes puzzles from the games that were never reviewed, or says that there is none. */
function Search(): VNode {
  const [game, setGame] = useState<Awaited<ReturnType<typeof unsearchedGame>> | null>(null);
  useEffect(() => void unsearchedGame().then(setGame), []);
  const view = game?.session.view();
  const review = useAnswer(
    game,
    game && view
      ? {
          size: view.board.size,
          isLong: true,
          run: (engine) => engine.review(0, game.session.record(view.place)),
        }
      : undefined,
  );
  useEffect(() => {
    if (game && review.value) takePuzzles(game.id, review.value.notes);
  }, [review.value]);
  return (
    <div class="page">
      <h2>Your mistakes</h2>
      <div class="offers">
        <div class="card">
          {game === undefined ? (
            <p role="status">{notebook().noPuzzle(now())}</p>
          ) : (
            <>
              <p>Looking for puzzles in your last games.</p>
              <Waiting {...review} />
              {view && <StandIn size={view.board.size} />}
            </>
          )}
          <Button label="Back to the drills" onClick={closePuzzles} />
        </div>
      </div>
    </div>
  );
}

export function Puzzles({ quiz }: { quiz: Quiz }): VNode {
  const [looked, look] = useState<Direction>();
  const { question, answer: given } = quiz;
  const next = (): void => given && nextPuzzle();
  useKeys({ n: next, enter: next, escape: closePuzzles });
  useEffect(() => look(undefined), [quiz]);
  if (!question) return <Search key={quiz} />;
  const { board, advice } = question;
  return (
    <>
      <div class="status order">
        <div role="status">
          {given ? (
            <p class="said">{given.verdict}</p>
          ) : (
            <>
              <h2>Find the best move</h2>
              <p class="note">{counted(notebook().puzzlesDue(now()), 'puzzle')} waiting</p>
            </>
          )}
        </div>
        <IconButton icon={X} label="Close the puzzles" onClick={closePuzzles} />
      </div>
      <Stage board={board} onMove={answer} pointer={given && advice.moves[0]?.direction}>
        <BoardView board={board} />
      </Stage>
      <div class="toolbar">
        <Tool icon={ChevronRight} label="Next puzzle" word="Next" isPrimary isOff={!given} onClick={next} />
      </div>
      <div class="panel">
        <Verdict
          label="Your move"
          board={board}
          advice={given && advice}
          offered={given ? undefined : advice.moves.map(({ direction }) => direction)}
          aside={given && `you chose ${given.direction}`}
          chosen={looked ?? given?.direction}
          onChoose={given ? look : answer}
        />
      </div>
    </>
  );
}
