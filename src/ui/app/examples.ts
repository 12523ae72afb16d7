export async function fetchExample(file: string): Promise<string> {
  const response = await fetch(`examples/${file}`);
  if (!response.ok) throw new Error(`The example could not be loaded (${response.status}).`);
  return response.text();
}

export const firstExample = (): Promise<string> => fetchExample('01-zone-stockout.yaml');
