import type { VNode } from 'preact';
import type { Review } from '../core.ts';

const HEIGHT = 100;
const MARK_HEIGHTS = { best: 0, good: 0, inaccuracy: 35, mistake: 65, blunder: 100 };

const RULES = [0.99, 0.9, 0.5];

/** From the top. The scale is stretched near 100%, where most of a game is played. */
function depth(odds: number): number {
  return HEIGHT * Math.cbrt(1 - odds);
}

/** The odds through a game, over a mark for each fault. */
export function Graph({ graph }: Pick<Review, 'graph'>): VNode {
  const points = graph.flatMap(([odds], column) =>
    odds === null ? [] : [column, column + 1].map((x) => `${x},${depth(odds).toFixed(1)}`),
  );
  const box = { viewBox: `0 0 ${graph.length} ${HEIGHT}`, preserveAspectRatio: 'none' };
  return (
    <>
      {points.length > 0 && (
        <div class="curve">
          <svg {...box} role="img" aria-label="The odds after each move">
            <polygon points={`0,${HEIGHT} ${points.join(' ')} ${graph.length},${HEIGHT}`} />
            <polyline points={points.join(' ')} />
          </svg>
          {RULES.map((odds) => (
            <span key={odds} style={{ top: `${depth(odds)}%` }} aria-hidden="true">
              {100 * odds}%
            </span>
          ))}
        </div>
      )}
      <svg class="marks" {...box} role="img" aria-label="A mark for each fault, longer for a worse one">
        {graph.map(([, grade], column) =>
          MARK_HEIGHTS[grade] > 0 ? (
            <line
              key={column}
              class={grade}
              x1={column + 0.5}
              x2={column + 0.5}
              y1={0}
              y2={MARK_HEIGHTS[grade]}
            />
          ) : null,
        )}
      </svg>
    </>
  );
}
