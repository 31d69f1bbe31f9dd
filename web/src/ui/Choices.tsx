import type { VNode } from 'preact';

interface Props<T> {
  label: string;
  choices: readonly T[];
  chosen: T;
  onChoose: (choice: T) => void;
}

/** One of a few. They are buttons, since radio buttons would take the arrow keys from the board. */
export function Choices<T extends string | number>({ label, choices, chosen, onChoose }: Props<T>): VNode {
  return (
    <div class="field choice" role="group" aria-label={label}>
      <span aria-hidden="true">{label}</span>
      <div class="choices">
        {choices.map((choice) => (
          <button
            key={choice}
            type="button"
            aria-pressed={choice === chosen}
            onClick={() => onChoose(choice)}
          >
            {choice}
          </button>
        ))}
      </div>
    </div>
  );
}
