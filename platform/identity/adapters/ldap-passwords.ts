import {
  AndFilter,
  type Client,
  ConstraintViolationError,
  EqualityFilter,
  InappropriateAuthError,
  InvalidCredentialsError,
} from 'ldapts';
import type { Passwords } from '../identity.ts';
import { idOf, type LdapOptions, withConnection } from './ldap-connection.ts';

/** A wrong password, an entry that has none, and an account that the server has locked. */
const REFUSALS = [InvalidCredentialsError, InappropriateAuthError, ConstraintViolationError];

export function ldapPasswords(options: LdapOptions, base: string): Passwords {
  const { isUser, attributes } = options;
  return {
    async check(username, password) {
      // To LDAP, a name without a password is an anonymous bind, which succeeds.
      if (password === '' || username === '') return undefined;
      // Built as a structure and never as text, so nothing in the name is syntax.
      const isNamed = new EqualityFilter({ attribute: attributes.login, value: username });
      return withConnection(options, async (client) => {
        const { searchEntries } = await client.search(base, {
          filter: new AndFilter({ filters: [isUser, isNamed] }),
          attributes: [attributes.id],
          sizeLimit: 2,
        });
        const [entry, namesake] = searchEntries;
        if (!entry || namesake) return undefined;
        return (await binds(client, entry.dn, password)) ? idOf(entry, options) : undefined;
      });
    },
  };
}

async function binds(client: Client, dn: string, password: string): Promise<boolean> {
  try {
    await client.bind(dn, password);
    return true;
  } catch (error) {
    if (REFUSALS.some((refusal) => error instanceof refusal)) return false;
    throw error;
  }
}
