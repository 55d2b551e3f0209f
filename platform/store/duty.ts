/** Work that one process does at a time, under a lease. */
export interface Duty {
  /** Takes or extends the lease for `ms`. Gives `false` while another holder's still runs. */
  take(holder: string, ms: number): Promise<boolean>;
  release(holder: string): Promise<void>;
}
