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
  /** Whether a double tap presses it twice. */
  repeats?: boolean;
}

function attributes(kind: string, { onClick, isPrimary, isPressed, isOff, repeats }: Props) {
  return {
    type: 'button',
    class: `button ${kind} ${isPrimary ? 'primary' : ''}`,
    'aria-pressed': isPressed,
    'aria-disabled': isOff || undefined,
    'data-repeats': repeats,
    onClick: isOff ? undefined : () => onClick(),
  } as const;
}

export function Button(props: Props): VNode {
  const { icon: Icon, label } = props;
  return (
    <button {...attributes('', props)}>
      {Icon && <Icon aria-hidden="true" />}
      {label}
    </button>
  );
}

export function IconButton(props: Props & { icon: LucideIcon }): VNode {
  const { icon: Icon, label } = props;
  return (
    <button aria-label={label} title={label} {...attributes('icon', props)}>
      <Icon aria-hidden="true" />
    </button>
  );
}

/** A button of the toolbar, with a word under its icon. `word` is a part of the label, if all of it is too long. */
export function Tool(props: Props & { icon: LucideIcon; word?: string }): VNode {
  const { icon: Icon, label, word } = props;
  return (
    <button aria-label={word && label} title={word && label} {...attributes('tool', props)}>
      <Icon aria-hidden="true" />
      {word ?? label}
    </button>
  );
}
