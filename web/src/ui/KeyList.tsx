import type { VNode } from 'preact';

/** Keys, and what they do. */
export function KeyList({ keys: rows }: { keys: [string[], string][] }): VNode {
  return (
    <dl class="keys">
      {rows.map(([keys, job]) => (
        <div key={job}>
          <dt>
            {keys.map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>
          <dd>{job}</dd>
        </div>
      ))}
    </dl>
  );
}
