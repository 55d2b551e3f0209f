/** A deliberate difference from a release. Anything that no correction covers fails a test. */
export interface Correction {
  /** Why the released behaviour was wrong, or why no released client can notice the change. */
  reason: string;
  /** Matches the lines that the failing test prints. Keep it as narrow as the change. */
  covers: RegExp;
}

/** By the name of the release's folder in `kept/`. */
export const CORRECTIONS: Record<string, Correction[]> = {
  '0.1.0-308980e': [
    {
      reason: 'Only with a profile or a mapping, which no released client sends.',
      covers: /^POST \/v1\/reconciliations 200 \/items\/\*\/agreementId: may now be null$/,
    },
    {
      reason:
        'A user id may have more characters. The new pattern takes all that the old one took.',
      covers: /: pattern is now "\^\[\\\\w-\]\[\\\\w\.@\+'\|:#=~!\$&\*-\]\{0,127\}\$"$/,
    },
    {
      reason: 'A batch is no unit of outcome or order, so its size changes only the speed.',
      covers: /^COUNTERFOIL_BATCH_SIZE: has another default$/,
    },
    {
      reason: 'A unit that an amendment dropped went on seeing every later version.',
      covers: /^apac-jp\.maker \/v1\/agreements\/DROPPED(\/history)? \/body\//,
    },
  ],
};

export function unexplained(breaks: string[], corrections: Correction[] = []): string[] {
  return breaks.filter((line) => !corrections.some(({ covers }) => covers.test(line)));
}
