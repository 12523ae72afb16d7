import { Check, EllipsisVertical, Keyboard, Monitor, Moon, Presentation, Settings, Sun } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { openForm } from '../forms/openForm.ts';
import { IconButton } from '../kit/Button.tsx';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '../kit/Menu.tsx';
import { useAppearance } from './appearance.ts';
import { useShortcutList } from './shortcuts.ts';

const ShortcutList = lazy(() => import('./ShortcutList.tsx'));

const THEMES = [
  ['system', 'As the system', Monitor],
  ['light', 'Light', Sun],
  ['dark', 'Dark', Moon],
] as const;

export function MoreMenu() {
  const { theme, presenting } = useAppearance();
  const listOpen = useShortcutList(({ open }) => open);
  return (
    <>
      <Menu trigger={<IconButton icon={EllipsisVertical} label="More" />}>
        <MenuItem icon={Settings} onSelect={() => openForm({ form: 'settings' })}>
          Scenario settings
        </MenuItem>
        <MenuItem icon={Presentation} onSelect={() => useAppearance.setState({ presenting: !presenting })}>
          {presenting ? 'Leave the presentation view' : 'Presentation view'}
        </MenuItem>
        <MenuItem icon={Keyboard} onSelect={() => useShortcutList.setState({ open: true })}>
          Keyboard shortcuts
        </MenuItem>
        <MenuSeparator />
        <MenuLabel>Theme</MenuLabel>
        {THEMES.map(([value, label, icon]) => (
          <MenuItem
            key={value}
            icon={value === theme ? Check : icon}
            onSelect={() => useAppearance.setState({ theme: value })}
          >
            {label}
            {value === theme && <span className="visually-hidden">, chosen</span>}
          </MenuItem>
        ))}
      </Menu>
      <Suspense>{listOpen && <ShortcutList />}</Suspense>
    </>
  );
}
