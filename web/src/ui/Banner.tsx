import type { ComponentChildren, VNode } from 'preact';

interface Props {
  title: string;
  text: string;
  children: ComponentChildren;
}

/** A win or an ending, with what can be done next. It leaves the board in view. */
export function Banner({ title, text, children }: Props): VNode {
  return (
    <div class="banner">
      <div role="alert">
        <h2>{title}</h2>
        <p class="note">{text}</p>
      </div>
      <div class="actions">{children}</div>
    </div>
  );
}
