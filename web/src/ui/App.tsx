import {
  ChartLine,
  CircleQuestionMark,
  FolderOpen,
  Grid2x2,
  Bot,
  Share2,
  Smartphone,
  Contrast,
  Target,
} from 'lucide-preact';
import type { LucideIcon } from 'lucide-preact';
import type { ComponentType, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { GamesDialog } from '../dialogs/GamesDialog.tsx';
import { HelpDialog } from '../dialogs/HelpDialog.tsx';
import { LineDialog } from '../dialogs/LineDialog.tsx';
import { ShareDialog } from '../dialogs/ShareDialog.tsx';
import { SizeDialog } from '../dialogs/SizeDialog.tsx';
import { AssistScreen } from '../screens/AssistScreen.tsx';
import { PlayScreen } from '../screens/PlayScreen.tsx';
import { PracticeScreen } from '../screens/PracticeScreen.tsx';
import { ReviewScreen } from '../screens/ReviewScreen.tsx';
import { WatchScreen } from '../screens/WatchScreen.tsx';
import { narration, spokenHint } from '../state/messages.ts';
import { dialog, openDialog, screen, SCREENS } from '../state/route.ts';
import type { DialogName, ScreenName } from '../state/route.ts';
import { switchTheme } from '../state/settings.ts';
import { capitalized } from '../words.ts';
import { IconButton } from './Button.tsx';
import { useKeys } from './keys.ts';
import { Notices } from './Notices.tsx';

const TABS: Record<ScreenName, [LucideIcon, ComponentType]> = {
  play: [Grid2x2, PlayScreen],
  watch: [Bot, WatchScreen],
  assist: [Smartphone, AssistScreen],
  review: [ChartLine, ReviewScreen],
  practice: [Target, PracticeScreen],
};

const DIALOGS: Record<DialogName, ComponentType> = {
  size: SizeDialog,
  games: GamesDialog,
  share: ShareDialog,
  help: HelpDialog,
  line: LineDialog,
};

function opens(name: DialogName): () => void {
  return () => openDialog(name);
}

export function App(): VNode {
  const name = screen.value;
  const [[, Screen], Dialog] = [TABS[name], dialog.value && DIALOGS[dialog.value]];
  useKeys({ '?': opens('help'), t: switchTheme });
  useEffect(() => {
    document.title = name === 'play' ? 'slide2048' : `${capitalized(name)} · slide2048`;
    scrollTo(0, 0);
  }, [name]);
  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" width="30" height="30" />
          slide<b>2048</b>
        </h1>
        <nav aria-label="Screens">
          {SCREENS.map((tab) => {
            const [Icon] = TABS[tab];
            return (
              <a key={tab} href={`#${tab}`} aria-current={tab === name ? 'page' : undefined}>
                <Icon aria-hidden="true" />
                {capitalized(tab)}
              </a>
            );
          })}
        </nav>
        <div class="tools">
          <IconButton icon={FolderOpen} label="Games and files" onClick={opens('games')} />
          <IconButton icon={Share2} label="Share" onClick={opens('share')} />
          <IconButton icon={Contrast} label="Light or dark" onClick={switchTheme} />
          <IconButton icon={CircleQuestionMark} label="Help" onClick={opens('help')} />
        </div>
      </header>
      <main class={name}>
        <Screen />
        {!Dialog && <Notices />}
        <p class="unseen" id="narration" aria-live="polite" aria-atomic="true">
          {narration}
        </p>
        <p class="unseen" aria-live="polite" aria-atomic="true">
          {spokenHint}
        </p>
      </main>
      {Dialog && <Dialog />}
    </>
  );
}
