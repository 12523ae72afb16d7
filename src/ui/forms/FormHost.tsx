export function FormHost() {
  return null;
}
