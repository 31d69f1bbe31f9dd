import type { VNode } from 'preact';
import { maxSide } from '../core.ts';

export interface Sides {
  rows: number;
  columns: number;
}

export function SizeFields({ sides, onChange }: { sides: Sides; onChange: (sides: Sides) => void }): VNode {
  const field = (name: keyof Sides, label: string): VNode => (
    <label class="field">
      <span>{label}</span>
      <select
        value={sides[name]}
        onChange={(event) => onChange({ ...sides, [name]: Number(event.currentTarget.value) })}
      >
        {Array.from({ length: maxSide() - 1 }, (_, index) => (
          <option key={index} value={index + 2}>
            {index + 2}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <div class="sides">
      {field('rows', 'Rows')}
      {field('columns', 'Columns')}
    </div>
  );
}
