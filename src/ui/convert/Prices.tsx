import type { Conversion } from '../../core/analysis/toPool/toPool.ts';
import { DataTable } from '../kit/DataTable.tsx';
import { Input } from '../kit/fields.tsx';
import { Callout, Note, Section, numeric } from '../kit/text.tsx';
import styles from './convert.module.css';

/** Null for none, and NaN for what is not a price. */
export function priceOf(typed: string): number | null {
  const digits = typed.trim().replace(/^\$/, '');
  return /^\d{0,6}(\.\d*)?$/.test(digits) ? Number(digits) || null : NaN;
}

interface PricesProps {
  conversion: Conversion;
  typed: readonly string[];
  onType: (typed: readonly string[]) => void;
}

function Verdict({ conversion, typed }: Omit<PricesProps, 'onType'>) {
  const prices = typed.map(priceOf);
  if (prices.some(Number.isNaN))
    return <Callout tone="bad">Write a price in digits with a point, as in 0.192.</Callout>;
  if (!prices.includes(null)) return <Note>These price both the groups in A and the offerings in B.</Note>;
  return (
    <Callout tone="warn">
      {conversion.needsPrices
        ? 'Fill in every price: the scenario’s other NodePools have theirs, and beside them these nodes would look free.'
        : 'A price is missing, so neither side is priced and no saving is shown. Nor can Karpenter prefer a cheaper machine.'}
    </Callout>
  );
}

export function Prices({ conversion, typed, onType }: PricesProps) {
  return (
    <Section title="Prices">
      <DataTable
        label="Prices"
        headings={['Node groups in A', 'Offering in B', ...numeric('$ an hour')]}
        rows={conversion.prices.map(({ groups, instanceType, capacityType }, index) => [
          groups.join(', '),
          `${instanceType}, ${capacityType}`,
          <Input
            key="price"
            className={styles.price}
            aria-label={`Price of ${groups.join(', ')}`}
            aria-invalid={Number.isNaN(priceOf(typed[index] ?? ''))}
            inputMode="decimal"
            value={typed[index]}
            onChange={({ target }) => onType(typed.with(index, target.value))}
          />,
        ])}
      />
      <div role="status">
        <Verdict conversion={conversion} typed={typed} />
      </div>
    </Section>
  );
}
