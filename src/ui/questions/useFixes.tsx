/**
 * A button for a selection that is in trouble, and the section that it opens. The search is many runs, so it waits to be
 * asked, and holds to the moment and the text that it was asked about.
 */
export function useFixes(selection: Ref): { button: ReactNode; section: ReactNode } {
  const trouble = useQuery('troubleOf', { ref: selection });
  const text = useRun(({ goodText }) => goodText);
  const [asked, setAsked] = useState<{ text: string; options: FixOptions } | null>(null);
  const options = asked?.text === text ? asked.options : null;
  const toggle = () => {
    pause();
    setAsked(options || !trouble ? null : { text, options: { trouble, at: usePlayback.getState().time } });
  };
  return {
    button: (trouble ?? options) && <Button small icon={Wrench} aria-pressed={options !== null} onClick={toggle}>Find fixes</Button>,
    section: options && <Section title={TITLES[options.trouble.type]}><Suspense><FixList options={options} /></Suspense></Section>,
  };
}
