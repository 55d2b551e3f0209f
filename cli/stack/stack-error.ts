/** A failure that the operator can mend. Its message is all that they need to see. */
export class StackError extends Error {
  override readonly name = 'StackError';
}
