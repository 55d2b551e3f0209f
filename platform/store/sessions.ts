/** Sign-ins by password. Like an API key, a token is stored only as its hash. */
export interface Sessions {
  /** Gives the token, this once. Forgets expired sessions, and the user's oldest beyond a limit. */
  open(user: string, expiresAt: Date): Promise<string>;
  /** `undefined` for a token that is unknown, closed or expired. */
  userOf(token: string): Promise<string | undefined>;
  /** Whether there was such a session. */
  close(token: string): Promise<boolean>;
}

/** Tells a session's token from an API key without asking the store. */
export const SESSION_PREFIX = 'cfs_';
