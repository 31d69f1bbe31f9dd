import type { VNode } from 'preact';
import type { Fault } from '../core.ts';
import type { Graded } from '../state/review.ts';
import { capitalized, grouped } from '../words.ts';

interface Props {
  review: Graded;
  by: string;
  /** The number of the move in view. */
  number: number;
  onChoose: (number: number) => void;
}

/** The accuracy, the count of each grade, how that stands beside earlier games, and the costliest moves. */
export function ReviewSummary({ review, by, number: shown, onChoose }: Props): VNode {
  const { accuracy, loss, counts, worst, standing } = review;
  const row = ({ number, grade, played, best, playedFigure, bestFigure }: Fault): VNode => (
    <li key={number}>
      <button type="button" class={grade} aria-current={number === shown} onClick={() => onChoose(number)}>
        <span>Move {grouped(number)}</span>
        <em>{capitalized(grade)}</em>
        <span class="odds">
          {bestFigure && playedFigure
            ? `${bestFigure.text} to ${playedFigure.text}`
            : `${played}, not ${best}`}
        </span>
      </button>
    </li>
  );
  return (
    <section class="card summary" aria-label="Summary">
      <h2>
        Accuracy {(100 * accuracy).toFixed(1)}% <small>by {by}</small>
      </h2>
      <dl class="grades">
        {counts.map(([grade, count]) => (
          <div key={grade} class={grade}>
            <dt>{capitalized(grade)}</dt>
            <dd>{grouped(count)}</dd>
          </div>
        ))}
      </dl>
      {[loss, ...standing].map(
        (sentence) =>
          sentence && (
            <p key={sentence} class="note">
              {sentence}
            </p>
          ),
      )}
      {worst.length > 0 && (
        <ol class="list" aria-label="The worst moves">
          {worst.map(row)}
        </ol>
      )}
    </section>
  );
}
