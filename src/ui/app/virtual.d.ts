/** Made at build time from the files in `public/examples`. */
declare module 'virtual:examples' {
  const examples: readonly { readonly file: string; readonly title: string; readonly notes: string }[];
  export default examples;
}
