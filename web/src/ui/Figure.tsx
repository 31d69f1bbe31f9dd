import type { ComponentChildren, VNode } from 'preact';

/** A figure under its name. It belongs in a `dl`. */
export function Figure({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return (
    <div class="figure">
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}
