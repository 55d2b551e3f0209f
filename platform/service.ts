/** A running gateway, consumer or listener. */
export interface Service {
  /** Resolves only if it can do its job now. */
  ready(): Promise<void>;
  /** Finishes what is in hand, then stops. */
  stop(): Promise<void>;
}
