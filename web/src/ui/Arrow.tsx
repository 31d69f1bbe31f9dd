import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Direction } from '../core.ts';

export const ARROWS = { left: ArrowLeft, up: ArrowUp, down: ArrowDown, right: ArrowRight };

export function Arrow({ direction }: { direction: Direction }): VNode {
  const Icon = ARROWS[direction];
  return <Icon aria-hidden="true" />;
}
