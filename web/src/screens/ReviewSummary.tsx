import type { VNode } from 'preact';
import type { Review } from '../core.ts';
import { capitalized, grouped } from '../words.ts';

interface Props {
  review: Review;
  place: number;
  onChoose: (place: number) => void;
}

/** The accuracy, the count of each grade, and the worst moves. */
export function ReviewSummary({ review, place, onChoose }: Props): VNode {
  const { accuracy, loss, counts, worst, moves } = review;
  const row = (at: number): VNode | undefined => {
    const move = moves[at];
    return (
      move && (
        <li key={at}>
          <button type="button" class={move.grade} aria-current={at === place} onClick={() => onChoose(at)}>
            <span>Move {grouped(move.number)}</span>
            <em>{capitalized(move.grade)}</em>
            <span class="odds">
              {move.bestOdds && move.playedOdds && move.bestOdds.text !== move.playedOdds.text
                ? `${move.bestOdds.text} to ${move.playedOdds.text}`
                : `${move.played}, not ${move.best}`}
            </span>
          </button>
        </li>
      )
    );
  };
  return (
    <section class="card summary" aria-label="Summary">
      <h2>Accuracy {(100 * accuracy).toFixed(1)}%</h2>
      <dl class="grades">
        {counts.map(([grade, count]) => (
          <div key={grade} class={grade}>
            <dt>{capitalized(grade)}</dt>
            <dd>{grouped(count)}</dd>
          </div>
        ))}
      </dl>
      {loss && <p class="note">{loss}</p>}
      {worst.length > 0 && (
        <ol class="list" aria-label="The worst moves">
          {worst.map(row)}
        </ol>
      )}
    </section>
  );
}
