import { Ellipsis } from 'lucide-react';
import { IconButton } from '../../kit/Button.tsx';
import { verbsOnClick, type VerbSubject } from './openVerbs.ts';

export function VerbsButton({ subject, name }: { subject: VerbSubject; name: string }) {
  return (
    <IconButton
      small
      icon={Ellipsis}
      label={`Actions for ${name}`}
      aria-haspopup="menu"
      onClick={verbsOnClick(subject)}
    />
  );
}
