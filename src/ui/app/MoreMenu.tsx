import {
  Check,
  EllipsisVertical,
  Image,
  Keyboard,
  PenTool,
  Monitor,
  Moon,
  Presentation,
  Settings,
  Sun,
} from 'lucide-react';
import { openForm } from '../forms/openForm.ts';
import { IconButton } from '../kit/Button.tsx';
import { Menu } from '../kit/Menu.tsx';
import { onDemand } from '../kit/onDemand.tsx';
import { notify } from '../state/notices.ts';
import { setAppearance, useAppearance } from './appearance.ts';
import { useShortcutList } from './shortcuts.ts';

const ShortcutList = onDemand(() => import('./ShortcutList.tsx'));

const THEMES = [
  ['system', 'As the system', Monitor],
  ['light', 'Light', Sun],
  ['dark', 'Dark', Moon],
] as const;

function saveBoardAs(format: 'svg' | 'png'): void {
  import('./saveBoard.ts')
    .then(({ saveBoard }) => saveBoard(format))
    .catch(() => notify('This browser could not draw the board as a picture.', { tone: 'bad' }));
}

export function MoreMenu() {
  const { theme, presenting } = useAppearance();
  const listOpen = useShortcutList(({ open }) => open);
  return (
    <>
      <Menu trigger={<IconButton icon={EllipsisVertical} label="More" />}>
        {({ MenuItem, MenuLabel, MenuSeparator }) => (
          <>
            {' '}
            <MenuItem icon={Settings} onSelect={() => openForm({ form: 'settings' })}>
              Scenario settings
            </MenuItem>
            <MenuItem icon={Presentation} onSelect={() => setAppearance({ presenting: !presenting })}>
              {presenting ? 'Leave the presentation view' : 'Presentation view'}
            </MenuItem>
            <MenuItem icon={Keyboard} onSelect={() => useShortcutList.setState({ open: true })}>
              Keyboard shortcuts
            </MenuItem>
            <MenuItem icon={PenTool} onSelect={() => saveBoardAs('svg')}>
              Save the board as SVG
            </MenuItem>
            <MenuItem icon={Image} onSelect={() => saveBoardAs('png')}>
              Save the board as PNG
            </MenuItem>
            <MenuSeparator />
            <MenuLabel>Theme</MenuLabel>
            {THEMES.map(([value, label, icon]) => (
              <MenuItem
                key={value}
                icon={value === theme ? Check : icon}
                onSelect={() => setAppearance({ theme: value })}
              >
                {label}
                {value === theme && <span className="visually-hidden">, chosen</span>}
              </MenuItem>
            ))}
          </>
        )}
      </Menu>
      {listOpen && <ShortcutList />}
    </>
  );
}
