declare module 'virtual:examples' {
  const examples: readonly import('./files.ts').GalleryEntry[];
  export default examples;
}

declare module 'virtual:lessons' {
  const lessons: readonly import('./files.ts').GalleryEntry[];
  export default lessons;
}
