import type { LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';

interface Props {
  label: string;
  icon?: LucideIcon;
  onClick: () => void;
  isPrimary?: boolean;
  isPressed?: boolean;
  /** It keeps the focus, which a disabled button would drop. */
  isOff?: boolean;
}

function attributes({ onClick, isPressed, isOff }: Props) {
  return {
    type: 'button',
    'aria-pressed': isPressed,
    'aria-disabled': isOff || undefined,
    onClick: isOff ? undefined : () => onClick(),
  } as const;
}

export function Button(props: Props): VNode {
  const { icon: Icon, label, isPrimary } = props;
  return (
    <button class={isPrimary ? 'button primary' : 'button'} {...attributes(props)}>
      {Icon && <Icon aria-hidden="true" />}
      {label}
    </button>
  );
}

export function IconButton(props: Props & { icon: LucideIcon }): VNode {
  const { icon: Icon, label } = props;
  return (
    <button class="button icon" aria-label={label} title={label} {...attributes(props)}>
      <Icon aria-hidden="true" />
    </button>
  );
}
