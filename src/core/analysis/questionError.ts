/** A question that cannot be asked as it stands; the message says why. */
export class QuestionError extends Error {
  override name = 'QuestionError';
}
