import { NO_LABELS, type Labels } from '../../kube/labels.ts';
import { isMapping } from '../../kube/written.ts';
import { shown } from '../values.ts';
import { notText, scalar, section, textWhere } from './fields.ts';

const DNS_LABEL = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/;
const LABEL_PART = /^[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$/;
const PART_RULE = 'at most 63 letters, digits, "-", "_" or ".", with a letter or digit at each end';

const isSubdomain = (name: string) => name.length <= 253 && name.split('.').every((part) => DNS_LABEL.test(part));

export function labelKeyFault(key: string): string | undefined {
  const slash = key.indexOf('/');
  if (LABEL_PART.test(key.slice(slash + 1)) && (slash < 0 || isSubdomain(key.slice(0, slash)))) return undefined;
  return `The key ${shown(key)} is not valid: after an optional prefix such as example.com/, use ${PART_RULE}`;
}

export const labelValueFault = (value: string): string | undefined =>
  value === '' || LABEL_PART.test(value) ? undefined : `The value ${shown(value)} is not valid: use ${PART_RULE}`;

const nameFault = (name: string, allowed: string) =>
  `The name ${shown(name)} is not valid: use at most ${allowed}, with a letter or digit at each end`;

export const subdomainFault = (name: string): string | undefined =>
  isSubdomain(name) ? undefined : nameFault(name, '253 lower-case letters, digits, "-" or "."');

export const dnsLabelFault = (name: string): string | undefined =>
  name.length <= 63 && DNS_LABEL.test(name) ? undefined : nameFault(name, '63 lower-case letters, digits or "-"');

const unlessEmpty = (fault: (text: string) => string | undefined) =>
  textWhere((value) => (value ? fault(value) : undefined));

export const labelKey = textWhere(labelKeyFault);
export const labelKeyOrEmpty = unlessEmpty(labelKeyFault);
export const labelValue = textWhere(labelValueFault);
export const subdomain = textWhere(subdomainFault);
export const subdomainOrEmpty = unlessEmpty(subdomainFault);
export const dnsLabel = textWhere(dnsLabelFault);
export const dnsLabelOrEmpty = unlessEmpty(dnsLabelFault);

export const textMap = (fault: (key: string, value: string) => string | undefined) =>
  section(
    scalar({ type: 'object', additionalProperties: { type: 'string' } }, (written, fail): Labels => {
      if (!isMapping(written)) return fail(`must be a map of keys and values, not ${shown(written)}`);
      const map = new Map<string, string>();
      for (const key of Object.keys(written)) {
        const value = written[key] ?? '';
        const message = typeof value === 'string' ? fault(key, value) : notText(value);
        if (message) fail(message, key);
        map.set(key, value as string);
      }
      return map.size > 0 ? map : NO_LABELS;
    }),
  );

export const labels = textMap((key, value) => labelKeyFault(key) ?? labelValueFault(value));
export const annotations = textMap((key) => labelKeyFault(key.toLowerCase()));
