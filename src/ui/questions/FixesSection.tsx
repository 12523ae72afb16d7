import { Wrench } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import type { FixOptions } from '../../core/analysis/fixes/search.ts';
import type { Trouble } from '../../core/analysis/fixes/trouble.ts';
import type { SlotProps } from '../inspector/slots.ts';
import { Button } from '../kit/Button.tsx';
import { Section } from '../kit/text.tsx';
import { pause, usePlayback } from '../state/playback.ts';
import { useQuery } from '../state/query.ts';
import { useRun } from '../state/run.ts';

const FixList = lazy(() => import('./FixList.tsx'));

const TITLES: Record<Trouble['type'], string> = {
  pending: 'Changes that would place it',
  rollout: 'Changes that would finish the rollout',
  skew: 'Changes that would even it out',
  drain: 'Changes that would finish the drain',
  kept: 'Changes that would let it go',
};

/** The search is many runs, so it waits to be asked, and holds to the moment and the text that it was asked about. */
export function FixesSection({ selection }: SlotProps) {
  const present = useQuery('troubleOf', { ref: selection });
  const text = useRun(({ goodText }) => goodText);
  const [asked, setAsked] = useState<{ text: string; options: FixOptions } | null>(null);
  const options = asked?.text === text ? asked.options : null;
  const trouble = options?.trouble ?? present;
  if (!trouble) return null;
  const search = () => {
    pause();
    setAsked({ text, options: { trouble, at: usePlayback.getState().time } });
  };
  return (
    <Section title={TITLES[trouble.type]}>
      <Suspense>
        {options ? (
          <FixList options={options} />
        ) : (
          <Button icon={Wrench} onClick={search}>
            Find fixes
          </Button>
        )}
      </Suspense>
    </Section>
  );
}
